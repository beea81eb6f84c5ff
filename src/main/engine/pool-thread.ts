/** All that the pool's workers do. Each task reads its block from the file by itself, so no text crosses a thread. */

import { findUnseenTask, rememberTask } from '../compare/tasks.ts'
import { matchTask, shardTask } from '../search/tasks.ts'
import { packTask } from '../store/tasks.ts'
import { measureTask } from '../text/tasks.ts'
import { serveTasks } from '../workers/serve-tasks.ts'
import { learnTask, scanTask, tailTask } from './version/tasks.ts'

serveTasks([measureTask, matchTask, rememberTask, findUnseenTask, learnTask, scanTask, packTask, tailTask, shardTask])
