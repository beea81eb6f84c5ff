import { ipcMain, type IpcMainInvokeEvent, type WebContents } from 'electron'
import { z } from 'zod'
import { InputError } from '../../shared/input-error.ts'
import { messageOf } from '../../shared/message-of.ts'
import { CALL_CHANNEL, DROP_CHANNEL, type Reply } from './channels.ts'
import { PAGE_URL } from './page.ts'
import { route, type Handlers } from './router.ts'

function isOurPage({ sender, senderFrame }: IpcMainInvokeEvent, page: WebContents): boolean {
  return sender === page && senderFrame === page.mainFrame && senderFrame.url === PAGE_URL
}

function answer(page: WebContents, channel: string, handle: (message: unknown[]) => Promise<unknown>): void {
  ipcMain.handle(channel, async (event, ...message: unknown[]): Promise<Reply> => {
    if (!isOurPage(event, page)) return { error: 'Only Faultline’s own page may call it' }
    try {
      return { value: await handle(message) }
    } catch (error) {
      if (!(error instanceof InputError)) console.error(error)
      return { error: messageOf(error) }
    }
  })
}

export function answerCalls(page: WebContents, handlers: Handlers, open: (paths: string[]) => Promise<void>): void {
  answer(page, CALL_CHANNEL, (message) => route(handlers, message))
  answer(page, DROP_CHANNEL, ([paths]) => open(z.array(z.string()).parse(paths)))
}
