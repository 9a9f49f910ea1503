# Without sessions, all requests are alike to a server, so one that shares an object among them breaks on any two.
spec: 2

define:
  # A 429 or a 503 asks the client to wait, which a server may do.
  broke(reply): reply.?status in [400, 409, 500] || (reply.?status == 200 && reply.?error.?code == -32603)
  overlapped(sent): range(size(sent) - 1).exists(i, sent[i + 1].sentAt < sent[i].doneAt)

routines:
  # Sends requests at once, beside a stream if the server serves one.
  overlap:
    steps:
      - { if: "!modern", http: { method: GET }, background: true, as: stream }
      - for: { _turn: =range(4) }
        as: sent
        steps: [{ rpc: =fence, deliberate: true, background: true }]
      - { wait: "sent.all(s, s.done)" }
      - let: { besideStream: "=!modern && stream.?status == 200 && !stream.done" }
      - { if: "!modern", close: =stream }
    returns: { sent: =sent, broken: "=sent.find(s, broke(s))", overlapped: =besideStream || overlapped(sent) }

checks:
  - id: mcp/overlapping-requests-served
    covers: [overlapping-requests-served]
    hurts: A second user, or a single client that listens on a stream, gets nothing but errors.
    fix: Make a server object and a transport for each request, not one for the whole process.
    explains: [status 500 *]
    when: { that: "!has(server.hello.conn.sessionId)", else: "It has sessions, so mcp/second-client-admitted applies." }
    first: true
    steps:
      - { use: overlap, as: first }
      - let: { res: "=first.?broken.orValue(first.sent[0])" }
        require:
          - { that: first.overlapped, else: No request overlapped another. Raise or leave out --rate. }
          - that: has(first.broken) || first.sent.all(s, has(s.message) && !refused(s))
            else: Not all requests were answered, which other checks judge.
        expect:
          that: "!broke(res)"
          else: ${fence} got ${answerOf(res)} while other requests were open, and was served alone.
        control:
          # The server may take a moment to see that the stream has closed.
          - for: { pause: [0, 50, 200, 1000] }
            until: res.ok
            as: alone
            steps: [{ rpc: =fence, after: =pause, deliberate: true }]
          - require: { that: alone.last().ok, else: The request fails alone too. }
          - for: { _round: [1, 2] }
            steps: [{ use: overlap, as: again }]
            returns: =has(again.broken)
            as: rounds
          - require: { that: "!(false in rounds)", else: "Requests that overlapped failed once, but not each time." }
