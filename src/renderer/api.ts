/** Main, as the preload script exposes it. */
export const api = window.faultline
