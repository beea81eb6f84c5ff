import './controls.css'

interface IconProps {
  /** A codicon's name. */
  name: string
  className?: string
  /** Only for an icon that says something which no text beside it does. */
  label?: string
}

export function Icon({ name, className = '', label }: IconProps) {
  return (
    <span
      className={`icon codicon codicon-${name} ${className}`}
      role={label && 'img'}
      aria-label={label}
      aria-hidden={!label}
    />
  )
}
