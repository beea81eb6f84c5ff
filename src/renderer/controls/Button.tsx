import type { ComponentProps } from 'react'
import { Icon } from './Icon.tsx'

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'link'
}

export function Button({ variant = 'plain', className = '', ...props }: ButtonProps) {
  return <button type="button" className={`button-${variant} ${className}`} {...props} />
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: string
  label: string
}

/** Give it `aria-pressed` to make it a toggle. */
export function IconButton({ icon, label, className = '', ...props }: IconButtonProps) {
  return (
    <button type="button" className={`button-icon ${className}`} aria-label={label} title={label} {...props}>
      <Icon name={icon} />
    </button>
  )
}
