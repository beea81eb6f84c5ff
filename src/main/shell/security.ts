/** Logs hold secrets and come from strangers: the page gets no network, no permissions and no way out. */

import { app, type Session, type WebContents } from 'electron'
import { PAGE_URL } from './page.ts'

const page = new URL(PAGE_URL)
const LOCAL_SCHEMES = ['data:', 'blob:', 'devtools:']

function isLocal(url: string): boolean {
  const { protocol, host } = new URL(url)
  const isDevServerSocket = protocol === 'ws:' && page.protocol === 'http:'
  return LOCAL_SCHEMES.includes(protocol) || (host === page.host && (protocol === page.protocol || isDevServerSocket))
}

function confineSession(session: Session): void {
  // With a language set, Chromium downloads its dictionary even though the spellchecker is off.
  session.setSpellCheckerLanguages([])
  session.setSpellCheckerEnabled(false)
  session.setPermissionRequestHandler((_contents, _permission, grant) => grant(false))
  session.setPermissionCheckHandler(() => false)
  session.webRequest.onBeforeRequest(({ url }, decide) => decide({ cancel: !isLocal(url) }))
  session.on('will-download', (event) => event.preventDefault())
}

function confineContents(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp')
  contents.on('will-attach-webview', (event) => event.preventDefault())
  contents.on('will-navigate', (event) => {
    // A reload is a navigation too.
    if (event.url !== PAGE_URL) event.preventDefault()
  })
}

/** Call before the app is ready. */
export function confine(): void {
  // Chromium's own requests do not pass through webRequest, so they are given no host to reach.
  const exception = page.protocol === 'http:' ? `, EXCLUDE ${page.hostname}` : ''
  app.commandLine.appendSwitch('host-resolver-rules', `MAP * ^NOTFOUND${exception}`)
  app.commandLine.appendSwitch('no-proxy-server')
  app.on('session-created', confineSession)
  app.on('web-contents-created', (_, contents) => confineContents(contents))
}
