import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { build, type Metafile, type Plugin } from 'esbuild'
import manifest from '../package.json' with { type: 'json' }
import { UsageError } from '../src/errors.js'
import { compilePack } from '../src/spec/compile-pack.js'
import { writeSchemas } from './schemas.js'

/** What Node runs by itself: `dist/<name>.js`. Every chunk lies beside them, so `packagePath` holds for all. */
const entryPoints = {
  main: 'src/cli/main.ts',
  index: 'src/index.ts',
  vitest: 'src/vitest.ts',
  'warehouse-worker': 'src/warehouse/embedded/worker.ts',
  'state-keeper': 'src/state/keeper.ts',
}

/** Left out of the bundle: they hold files of their own, or belong to the user's project. */
const external = ['@electric-sql/pglite', 'testcontainers', 'vitest', 'pg-native']

/** Importing one of Node's modules reads all its lazy exports, which for `node:http` loads a whole fetch client. */
const requireBuiltins: Plugin = {
  name: 'require-builtins',
  setup(plugin) {
    plugin.onResolve({ filter: /^[a-z_:/]+$/ }, ({ path }) =>
      isBuiltin(path) ? { path, namespace: 'builtin', sideEffects: false } : undefined,
    )
    plugin.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}')`,
    }))
  },
}

async function bundle(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints,
    external,
    outdir: 'dist',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: 'none',
    metafile: true,
    plugins: [requireBuiltins],
    logLevel: 'warning',
    // Bundled CommonJS libraries require Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  })
  // These share no chunk with the rest, so each loads as one file.
  const alone = { cli: 'src/cli/bin.ts', 'plain-verify': 'src/cli/plain-verify.ts' }
  await build({ entryPoints: alone, outdir: 'dist', bundle: true, format: 'esm', platform: 'node', minify: true })
  chmodSync('dist/cli.js', 0o755)
  return metafile
}

/** The licences of the libraries inside the bundle travel with it. */
function writeNotices({ inputs }: Metafile): void {
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  )
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
    return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`
  })
  writeFileSync(
    'dist/THIRD-PARTY-NOTICES.txt',
    [`${manifest.name} bundles these libraries.\n`, ...notices].join('\n---\n\n'),
  )
}

async function precompilePacks(): Promise<void> {
  mkdirSync('dist/packs', { recursive: true })
  for (const name of readdirSync('specs')) {
    try {
      writeFileSync(`dist/packs/${name}.json`, JSON.stringify(await compilePack(`specs/${name}`)))
    } catch (error) {
      if (!(error instanceof UsageError)) throw error
      console.error(error.message)
      process.exitCode = 1
    }
  }
}

rmSync('dist', { recursive: true, force: true })
const [metafile] = await Promise.all([bundle(), precompilePacks()])
writeNotices(metafile)
writeSchemas('dist/schemas')
