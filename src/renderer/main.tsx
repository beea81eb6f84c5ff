import './theme/theme.css'
import './theme/base.css'
import { createRoot } from 'react-dom/client'
import { Toast } from './toasts/Toast.tsx'

const root = document.getElementById('root')
if (root) createRoot(root).render(<Toast />)
