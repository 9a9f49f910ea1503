// The optional features as SDK 2 serves them, behind its own bearer middleware when on HTTP.
import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import * as sdk from '@modelcontextprotocol/server'
import { serveStdio } from '@modelcontextprotocol/server/stdio'
import { z } from 'zod'
import { annotations, info, listen, transport } from './common.js'

const text = (words) => ({ content: [{ type: 'text', text: words }] })
const codec = sdk.createRequestStateCodec({ key: randomBytes(32) })
const guest = z.object({ name: z.string() })

async function count({ mcpReq }) {
  const progressToken = mcpReq._meta?.progressToken
  await mcpReq.log('info', 'Counting.')
  for (let progress = 1; progressToken !== undefined && progress <= 8 && !mcpReq.signal.aborted; progress++) {
    await mcpReq.notify({ method: 'notifications/progress', params: { progressToken, progress } })
    await sleep(50)
  }
  return text('8')
}

async function quote({ mcpReq: { inputResponses } }) {
  if (['decline', 'cancel'].includes(inputResponses?.guest?.action)) return text('No quote.')
  const answer = sdk.acceptedContent(inputResponses, 'guest', guest)
  if (answer) return text(`A table for ${answer.name}.`)
  const inputRequests = { guest: sdk.inputRequired.elicit({ message: 'For whom?', requestedSchema: guest }) }
  return sdk.inputRequired({ inputRequests, requestState: await codec.mint({ table: 4 }) })
}

function muse({ mcpReq: { inputResponses } }) {
  if (inputResponses?.thought) return text('Done.')
  const messages = [{ role: 'user', content: { type: 'text', text: 'Is it late?' } }]
  return sdk.inputRequired({ inputRequests: { thought: sdk.inputRequired.createMessage({ messages, maxTokens: 9 }) } })
}

function create() {
  const server = new sdk.McpServer(info, { capabilities: { logging: {} }, requestState: { verify: codec.verify } })
  for (const tool of [count, quote, muse]) server.registerTool(tool.name, { annotations }, tool)
  server.registerTool('grow', {}, () => server.registerTool('grown', {}, () => text('')) && text('Grown.'))
  const argsSchema = z.object({ topic: sdk.completable(z.string(), () => ['code']) })
  server.registerPrompt('review', { argsSchema }, ({ topic }) => ({
    messages: [{ role: 'user', content: { type: 'text', text: topic } }],
  }))
  server.registerResource('logo', 'memo://logo', {}, ({ href }) => ({ contents: [{ uri: href, blob: 'AAEC' }] }))
  return server
}

const scopesOf = { owner: ['read'], underScoped: [] }
const verifier = {
  async verifyAccessToken(token) {
    const scopes = scopesOf[token.replace('token-of-', '')]
    if (!scopes) throw new sdk.OAuthError(sdk.OAuthErrorCode.InvalidToken, 'Unknown token')
    return { token, scopes, clientId: 'assay', expiresAt: Date.now() / 1000 + 60 }
  },
}

if (transport === 'stdio') serveStdio(create)
else {
  const handler = sdk.createMcpHandler(create)
  await listen(async (request) => {
    const resourceServerUrl = new URL('/mcp', request.url)
    const resourceMetadataUrl = sdk.getOAuthProtectedResourceMetadataUrl(resourceServerUrl)
    if (request.url === resourceMetadataUrl) {
      const oauthMetadata = { issuer: 'https://issuer.invalid' }
      return Response.json(sdk.buildOAuthProtectedResourceMetadata({ resourceServerUrl, oauthMetadata }))
    }
    const authInfo = await sdk.requireBearerAuth({ verifier, resourceMetadataUrl, requiredScopes: ['read'] })(request)
    return authInfo instanceof Response ? authInfo : handler.fetch(request, { authInfo })
  })
}
