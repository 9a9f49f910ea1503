spec: 1
clauses:
  - id: tasks-capability-declared
    level: must
    section: Tasks
    says: A server with tasks declares `tasks`, per request type.
    source: 2025-11-25/basic/utilities/tasks#capabilities
    revisions: 2025-11-25
  - id: task-peer-capability
    level: should
    section: Tasks
    says: The server asks a client for a task only where the client declared it.
    source: 2025-11-25/basic/utilities/tasks#capability-negotiation
    revisions: 2025-11-25
  - id: task-ignored-if-undeclared
    level: must
    section: Tasks
    says: On request types without task support, `task` is disregarded.
    source: 2025-11-25/basic/utilities/tasks#task-support-and-handling
    revisions: 2025-11-25
  - id: task-forbidden-error
    level: should
    section: Tasks
    says: A task call to a tool that forbids tasks gets -32601.
    source: 2025-11-25/basic/utilities/tasks#tool-level-negotiation
    revisions: 2025-11-25
  - id: task-required-error
    level: must
    section: Tasks
    says: A plain call to a tool that requires tasks gets -32601.
    source: 2025-11-25/basic/utilities/tasks#tool-level-negotiation
    revisions: 2025-11-25
  - id: task-create-result
    level: must
    section: Tasks
    says: An accepted task returns `CreateTaskResult`, with a unique server-made string id and status `working`.
    source: 2025-11-25/basic/utilities/tasks#behavior-requirements
    revisions: 2025-11-25
  - id: task-transitions
    level: must
    section: Tasks
    says: "`working` and `input_required` may alternate or finish; `completed`, `failed` and `cancelled` are final."
    source: 2025-11-25/basic/utilities/tasks#task-status-lifecycle
    revisions: 2025-11-25
  - id: task-input-required-status
    level: should
    section: Tasks
    says: A task is in `input_required` just while it waits on the client.
    source: 2025-11-25/basic/utilities/tasks#input-required-status
    revisions: 2025-11-25
  - id: task-timestamps-ttl
    level: must
    section: Tasks
    says: Task responses have ISO 8601 `createdAt` and `lastUpdatedAt`; `tasks/get` gives the real `ttl` or `null`.
    source: 2025-11-25/basic/utilities/tasks#ttl-and-resource-management
    revisions: 2025-11-25
  - id: task-result-final
    level: must
    section: Tasks
    says: "`tasks/result` waits for a final status, then gives what the plain request would have."
    source: 2025-11-25/basic/utilities/tasks#result-retrieval
    revisions: 2025-11-25
  - id: task-related-meta
    level: must
    section: Tasks
    says: Messages tied to a task, the `tasks/result` reply among them, carry `io.modelcontextprotocol/related-task`.
    source: 2025-11-25/basic/utilities/tasks#associating-task-related-messages
    revisions: 2025-11-25
  - id: task-related-meta-omitted
    level: should
    section: Tasks
    says: That key is absent from get, list and cancel results and from status notifications.
    source: 2025-11-25/basic/utilities/tasks#associating-task-related-messages
    revisions: 2025-11-25
  - id: task-id-param-wins
    level: must
    section: Tasks
    says: The `taskId` parameter outranks that key.
    source: 2025-11-25/basic/utilities/tasks#associating-task-related-messages
    revisions: 2025-11-25
  - id: task-progress-token
    level: must
    section: Tasks
    says: A task keeps its original progress token throughout.
    source: 2025-11-25/basic/utilities/progress#behavior-requirements
    revisions: 2025-11-25
  - id: task-list-complete
    level: must
    section: Tasks
    says: Any gettable task is also listed, with `nextCursor` while more remain.
    source: 2025-11-25/basic/utilities/tasks#task-listing
    revisions: 2025-11-25
  - id: task-cancel-semantics
    level: must
    section: Tasks
    says: A task is `cancelled` before the reply and stays so; cancelling a finished one gets -32602.
    source: 2025-11-25/basic/utilities/tasks#task-cancellation
    revisions: 2025-11-25
  - id: task-unknown-id-error
    level: must
    section: Tasks
    says: An unknown task id or list cursor gets -32602.
    source: 2025-11-25/basic/utilities/tasks#protocol-errors
    revisions: 2025-11-25
  - id: task-failure-message
    level: should
    section: Tasks
    says: A failed task explains itself in `statusMessage`.
    source: 2025-11-25/basic/utilities/tasks#task-execution-errors
    revisions: 2025-11-25
  - id: task-get-no-sse
    level: should
    section: Tasks
    says: Where avoidable, `tasks/get` is not answered with a stream.
    source: 2025-11-25/basic/utilities/tasks#input-required-status
    revisions: 2025-11-25
    transports: [http]
  - id: task-isolation
    level: must
    section: Tasks
    says: Tasks are confined to their authorization context; lacking one, ids are unguessable.
    source: 2025-11-25/basic/utilities/tasks#task-isolation-and-access-control
    revisions: 2025-11-25
  - id: task-list-needs-identity
    level: should
    section: Tasks
    says: "`tasks.list` is not declared when callers cannot be told apart."
    source: 2025-11-25/basic/utilities/tasks#task-isolation-and-access-control
    revisions: 2025-11-25
  - id: task-practice
    level: should
    section: Tasks
    says: Creation is quick and listing paged; cancelled work is stopped; limits, expiry and audit logs exist.
    source: 2025-11-25/basic/utilities/tasks#security-considerations
    revisions: 2025-11-25
    reason: unobservable
