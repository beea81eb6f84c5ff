import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { fileOf, operandsOf } from './launch.ts'

test('switches are not files, unless they follow `--`', () => {
  expect(operandsOf(['--no-sandbox', 'a.log', '-', '--', '-b.log', '--'])).toEqual(['a.log', '-', '-b.log', '--'])
})

test.each([
  ['build.log', { path: '/builds/build.log' }],
  ['../构建 1.log:120', { path: '/构建 1.log', line: 120 }],
  ['/var/build.log:120:7:', { path: '/var/build.log', line: 120 }],
  ['build.log:0', { path: '/builds/build.log', line: 1 }],
  ['build:final.log', { path: '/builds/build:final.log' }],
])('%s', (operand, file) => {
  expect(fileOf(operand, '/builds')).toEqual(file)
})

test('a name that ends in a time is a name, and can take a line too', () => {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-launch-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const path = join(folder, 'build-12:30')
  writeFileSync(path, '')
  expect(fileOf('build-12:30', folder)).toEqual({ path })
  expect(fileOf('build-12:30:7', folder)).toEqual({ path, line: 7 })
})
