spec: 2
defaults:
  checks: { over: exits, otherwise: The client did nothing that this applies to. }

define:
  events(process): watched.received.map(got, got.?process == process && has(got.event), got.event)
  # A dual-era client may probe a process of its own first.
  working: calls('add_numbers')[0].process
  restarted: watched.received.exists(got, got.kind == 'request' && got.process > working)
  line(got, result): >-
    json({'jsonrpc': '2.0', 'id': got.id, 'result': merge(result, modern ? {'resultType': 'complete'} : {})})
  joined(got): json(notice('notifications/example/first', {})) + '\n' + line(got, text('é')) + '\n'
  afterCrash:
    [
      =connect,
      "=call('first', 'add_numbers')",
      "=call('second', 'add_numbers')",
      "=call('third', 'add_numbers')",
      =gate('restarted'),
      "=call('fourth', 'add_numbers')",
      =close,
    ]

scenarios:
  stdio:
    says: An ordinary server on stdio.
    like: [server]
    transport: stdio
    script: [=connect, =list, "=call('call', 'add_numbers')", =close, =gate('closed')]
    rules:
      - on: isGate(got, 'closed')
        steps:
          - { wait: "size(calls('add_numbers')) == 0 || 'gone' in events(working)", within: =settings.patienceMs }
          - reply: {}

  stdio-pieces:
    says: One write holds a notification and half of the response, which is cut inside a character.
    like: [stdio]
    rules:
      - on: isCall(got)
        steps:
          - emit: { text: =joined(got), cuts: ["=joined(got).indexOf('é') + 1"] }
          - finish: hold

  stdio-noise:
    says: The server writes more to stderr than a pipe holds.
    revisions: 2025-11-25..
    like: [stdio]
    rules:
      - { on: isCall(got), emit: { stderr: "=repeat('ERROR: only a log line.\\n', 4000)" } }
      - { on: isCall(got), after: 50 }

  stdio-lingering:
    says: The server stays after its input has ended, and after SIGTERM too unless the client waits for it.
    first: true
    like: [stdio]
    rules:
      - { on: got.?event == 'end-of-input' && got.process == working, finish: hold }
      # A client that is still closing is not made to wait out its second deadline, which would take seconds.
      - on: got.?event == 'SIGTERM' && got.process == working
        steps:
          - { wait: "watched.received.exists(other, isGate(other, 'closed'))", within: 100, as: hasClosed }
          - { if: hasClosed, finish: hold }

  stdio-crash:
    says: The server exits during the first call.
    revisions: modern
    like: [stdio]
    script: =afterCrash
    rules:
      - { on: isCall(got) && got.process == working, finish: cut }
      - on: isGate(got, 'restarted')
        steps:
          - { wait: size(calls('add_numbers')) == 0 || restarted, within: =reconnectMs }
          - { if: restarted && size(calls('add_numbers')) == 1, after: =reconnectMs }
          - reply: {}

checks:
  - id: mcp-client/stdio-supported
    covers: [client-stdio-supported]
    fix: Let the client start a server as a process, and speak to it over stdin and stdout.
    scenarios: [stdio]
    on: worked('connect') || failed('connect')
    expect: { that: worked('call'), else: The client could not call a tool over stdio. }

  - id: mcp-client/stdio-stdin-only-messages
    covers: [client-stdio-stdin-only-messages]
    fix: Write nothing but MCP messages to the server's stdin.
    over: arrivals
    on: "!isList(got.?json)"
    expect: { that: isMessage(got), else: A line on stdin is not an MCP message. }

  - id: mcp-client/stdio-no-embedded-newlines
    covers: [client-stdio-no-embedded-newlines]
    fix: Write each message as compact JSON on one line.
    over: arrivals
    on: isMessage(got)
    expect: { that: got.lines == 1, else: "A message takes ${got.lines} lines." }

  - id: mcp-client/stdio-single-message-per-line
    covers: [client-stdio-single-message-per-line]
    fix: Write each message on a line of its own.
    over: arrivals
    on: has(got.json)
    expect: { that: "!isList(got.json)", else: A line holds a batch. }

  - id: mcp-client/stdio-reads-by-line
    covers: [client-stdio-reads-by-line]
    fix: Buffer the server's output as bytes, and decode and parse it only at each newline.
    scenarios: [stdio-pieces]
    on: size(calls('add_numbers')) > 0
    expect:
      that: outcome('call').result.content[0].text == 'é'
      else: The result was lost or damaged when it came in pieces.

  - id: mcp-client/stdio-stderr-not-error
    covers: [client-stdio-stderr-not-error]
    fix: Drain or inherit the server's stderr, and do not take output there for a failure.
    scenarios: [stdio-noise]
    on: size(calls('add_numbers')) > 0
    expect: { that: worked('call'), else: The call failed or hung after the server wrote to stderr. }

  - id: mcp-client/stdio-shutdown-closes-stdin
    covers: [client-stdio-shutdown-closes-stdin]
    fix: Close the server's stdin and wait for it to exit, before sending a signal.
    scenarios: [stdio-lingering]
    on: worked('call') && worked('close')
    expect:
      that: events(working)[1] == 'end-of-input'
      else: The server's process saw ${events(working)}, and not the end of its input first.

  - id: mcp-client/stdio-shutdown-escalates
    covers: [client-stdio-shutdown-escalates]
    fix: If the server has not exited some time after its stdin was closed, send SIGTERM and then SIGKILL.
    scenarios: [stdio-lingering]
    on: worked('call') && worked('close')
    expect:
      that: "'gone' in events(working)"
      else: The server's process saw ${events(working)}, and was still there after the client had closed.

  - id: mcp-client/stdio-restarts
    covers: [client-stdio-restarts]
    fix: Start the server again when it has exited, at the latest on the next use.
    scenarios: [stdio-crash]
    on: size(calls('add_numbers')) > 0 && (worked('third') || failed('third'))
    expect:
      - { that: restarted, else: The calls after the server's exit did not start it again. }
      - { that: worked('third') || worked('fourth'), else: "The server was started again, but no call reached it." }
