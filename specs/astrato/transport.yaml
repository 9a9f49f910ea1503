# Failures that never reach a tool.
spec: 1
routines:
  callDuring:
    params: [args]
    steps:
      - call: =prepareQuery
        with: =args
        deliberate: true
        require: { that: "has(res.status) && !succeeded(res)", else: The state did not make the call fail. }

define:
  anyCall: bestEffort(prepareQuery)
  # An error at the transport may carry a null id, so it is read from the body.
  transportError(res): res.?error.orValue(parseJson(res.?body.orValue('')).?error.orValue(null))
  isRpcError(res): isInteger(transportError(res).code) && isString(transportError(res).message)

checks:
  - id: astrato/brief-outage-is-503
    says: When a dependency is briefly down, the answer is a JSON-RPC error with HTTP 503 and Retry-After.
    level: must
    covers: [A45, A46, A47]
    transports: [http]
    let: { args: =anyCall }
    steps:
      - connect: {}
      - state: dependency-down
      - use: callDuring
        with: { args: =args }
        as: reply
        expect:
          - { that: isRpcError(reply), else: The failure did not come as a JSON-RPC error. }
          - that: reply.status == 503
            else: ='The status is ' + string(reply.status) + ', not 503.'
          - that: reply.headers['retry-after'].matches('^[0-9]+$|^[A-Z][a-z]+,? .* [0-9:]{8} ')
            else: The 503 has no Retry-After in seconds or as a date.

  - id: astrato/misconfiguration-is-500
    says: A deployment that cannot serve the call answers a JSON-RPC error with HTTP 500, the same each time.
    level: must
    covers: [A45, A50, A51]
    transports: [http]
    let: { args: =anyCall }
    steps:
      - connect: {}
      - state: misconfigured
      - use: callDuring
        with: { args: =args }
        as: first
        expect:
          - { that: isRpcError(first), else: The failure did not come as a JSON-RPC error. }
          - that: first.status == 500
            else: ='The status is ' + string(first.status) + ', not 500.'
      - call: =prepareQuery
        with: =args
        deliberate: true
        expect:
          - res.status == 500 && transportError(res).code == transportError(first).code
          # Words with digits may be request ids or times.
          - transportError(res).message.replaceAll('\\S*[0-9]\\S*', '') == transportError(first).message.replaceAll('\\S*[0-9]\\S*', '')

  - id: astrato/misconfiguration-is-named
    says: The message of a 500 names what needs attention.
    level: should
    covers: [A52]
    transports: [http]
    let: { args: =anyCall }
    steps:
      - connect: {}
      - state: misconfigured
      - use: callDuring
        with: { args: =args }
        as: reply
        require: isRpcError(reply)
      - let: { message: =transportError(reply).message.lower() }
        expect:
          - "!message.matches('^\\\\W*((an? |unknown |unexpected |internal |server )*error( occurred)?|something went wrong)?\\\\W*$')"
          - message.contains(settings.?misconfiguration.orValue('').lower())

  - id: astrato/connection-survives-503
    says: The connection is still valid after a 503.
    level: must
    covers: [A53]
    transports: [http]
    let: { args: =anyCall }
    steps:
      - connect: {}
      - state: dependency-down
      - { use: callDuring, with: { args: =args } }
      - leave: dependency-down
      - rpc: tools/list
        deliberate: true
        require: res.?status.orValue(0) != 503
        expect: has(res.result.tools)

  - id: astrato/connection-survives-500
    says: The connection is still valid after a 500.
    level: must
    covers: [A54]
    transports: [http]
    let: { args: =anyCall }
    steps:
      - connect: {}
      - state: misconfigured
      - { use: callDuring, with: { args: =args } }
      - leave: misconfigured
      - rpc: tools/list
        deliberate: true
        expect: has(res.result.tools)
