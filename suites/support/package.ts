import { execFileSync } from 'node:child_process'
import { cpSync, existsSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { packagePath, tool } from '../../src/package.js'
import { scratch } from './scratch.js'

const inFolder =
  (program) =>
  (cwd, ...args) =>
    execFileSync(program, args, { cwd, encoding: 'utf8' })
const git = inFolder('git')
export const npm = inFolder('npm')

/** Packing builds afresh, so it happens in a copy while other suites use dist. A git URL cannot hold a space. */
function copyOfSource() {
  const source = scratch({}, 'assay-source-')
  const files = git(packagePath(''), 'ls-files', '-co', '--exclude-standard').trim().split('\n')
  for (const file of files.filter((name) => existsSync(packagePath(name))))
    cpSync(packagePath(file), join(source, file))
  return source
}

export function tarball() {
  const source = copyOfSource()
  symlinkSync(packagePath('node_modules'), join(source, 'node_modules'))
  npm(source, 'pack', '--silent')
  return join(source, `${tool.name}-${tool.version}.tgz`)
}

export function gitUrl() {
  const source = copyOfSource()
  git(source, 'init', '-q')
  git(source, 'add', '.')
  git(source, '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'Snapshot')
  return `git+file://${source}`
}
