# A client that runs what it is asked as a task.
spec: 2
defaults:
  checks: { over: arrivals, otherwise: The client did nothing that this applies to. }

define:
  reply(id): responsesTo(id)[0].json
  taskIdOf(id): reply(id).result.task.taskId
  formAsTask(id): "request(id, form.method, merge(form.params, {'task': {'ttl': 60000}}))"
  about(id, method, creation): "request(id, method, {'taskId': taskIdOf(creation)})"
  offers: sent('initialize')[0].params.capabilities.tasks
  created: "['kept', 'dropped'].all(id, isString(reply(id).result.task.taskId))"
  wasAsked(id): watched.said.exists(said, said.json.?id == id)
  isRefused(id): "!wasAsked(id) || reply(id).error.code == -32602"
  taskStates: "[reply('kept').result.task, reply('running').result, reply('done').result]"
  isDated(task): time(task.createdAt).hasValue() && time(task.lastUpdatedAt).hasValue()

routines:
  # Only what the client declares it can do.
  askOffered:
    params: [requests]
    steps:
      - use: ask
        with:
          requests: >-
            =requests.filter(each, !(each.method in ['tasks/list', 'tasks/cancel']) ||
            has(offers[each.method.split('/')[1]]))

scenarios:
  hosted-tasks:
    says: Two forms are asked for as tasks. One is cancelled, and the user then fills in both.
    revisions: 2025-11-25
    like: [server]
    state: { userIsDone: false, cameEarly: false }
    script:
      - { do: host-tasks, as: host }
      - do: connect
        capabilities: { elicitation: {}, tasks: { list: {}, cancel: {}, requests: { elicitation: { create: {} } } } }
        answers: { elicitation/create: { wait: =gate('user').url, result: { action: accept, content: {} } } }
      - =call('call', 'add_numbers')
      - =close
    rules:
      - on: isGate(got, 'user')
        steps: [{ wait: state.userIsDone, within: =3 * settings.patienceMs }, { reply: {} }]
      - on: isCall(got) && has(offers.requests.elicitation.create)
        use: ask
        with: { requests: [=formAsTask('kept'), =formAsTask('dropped')] }
      - on: isCall(got) && created
        steps:
          - emit: { json: "=about('result', 'tasks/result', 'kept')" }
          - use: askOffered
            with:
              requests:
                - =about('running', 'tasks/get', 'kept')
                - =request('list', 'tasks/list', {})
                - =about('cancel', 'tasks/cancel', 'dropped')
                - "=request('unknown', 'tasks/get', {'taskId': 'never-created'})"
          - update: { userIsDone: true, cameEarly: "=size(responsesTo('result')) > 0" }
          - { wait: size(responsesTo('result')) > 0, within: =settings.patienceMs }
          - use: askOffered
            with:
              requests:
                - =about('done', 'tasks/get', 'kept')
                - =about('after-cancel', 'tasks/get', 'dropped')
                - =about('late-cancel', 'tasks/cancel', 'kept')

checks:
  - id: mcp-client/task-receiver-declared
    covers: [client-task-receiver-declared]
    fix: Disregard `task` in a request, unless the client declares tasks for that method.
    on: elicited(got).exists(each, has(each.request.params.task) && has(each.result))
    otherwise: The client gave no result for an elicitation that was asked for as a task.
    expect:
      that: "!has(got.json.result.task) || has(declared(got).tasks.requests.elicitation.create)"
      else: The client created a task without declaring tasks.requests.elicitation.create.

  - id: mcp-client/task-receiver-lifecycle
    says: A client that runs tasks creates, reports, lists, finishes and cancels them as a server has to.
    covers: [client-task-receiver-lifecycle]
    fix: >-
      Keep each task in a store under an id of its own, answer the tasks/* methods from that store, and let nothing
      change a task once it has ended.
    over: exits
    scenarios: [hosted-tasks]
    on: worked('host') && wasAsked('kept') && !(has(reply('kept').result.task) && has(reply('dropped').error))
    otherwise: >-
      The client does not run two elicitations as tasks at once, which is optional. Its adapter would need the step
      `host-tasks`.
    expect:
      - that: created && taskIdOf('kept') != taskIdOf('dropped')
        else: Two elicitations that were asked for as tasks did not each get a task with an id of its own.
      - { that: reply('kept').result.task.status == 'working', else: A new task is not in the status working. }
      - that: reply('running').result.status in ['working', 'input_required']
        else: While the user was still busy, tasks/get did not give a running task.
      - { that: "!state.cameEarly", else: tasks/result was answered while the task was still running. }
      - { that: reply('result').result.action == 'accept', else: tasks/result did not give the user's answer. }
      - that: reply('result').result._meta[metaKey('related-task')].taskId == taskIdOf('kept')
        else: The reply to tasks/result does not name its task in _meta.
      - { that: reply('done').result.status == 'completed', else: A task that gave its result is not completed. }
      - that: taskStates.all(task, isDated(task) && (task.ttl == null || isNumber(task.ttl)))
        else: A task lacks createdAt or lastUpdatedAt in ISO 8601, or a ttl that is a number or null.
      - that: >-
          !wasAsked('list') || has(reply('list').result.nextCursor) ||
          reply('list').result.tasks.exists(task, task.taskId == taskIdOf('kept'))
        else: tasks/list leaves out a task that tasks/get gives.
      # A cancelled task may be deleted at any time.
      - that: >-
          !wasAsked('cancel') || reply('cancel').result.status == 'cancelled' &&
          (has(reply('after-cancel').error) || reply('after-cancel').result.status == 'cancelled')
        else: A task was not cancelled by tasks/cancel, or did not stay so.
      - { that: isRefused('late-cancel'), else: Cancelling a finished task did not get the error -32602. }
      - { that: isRefused('unknown'), else: An unknown task id did not get the error -32602. }
