# The roles and units that packs give and operators select. A pack may add more under `vocabulary`.
classes:
  callback: The app extends or implements it to be told the outcome of an operation.
  listener: The app implements it to be told of a stream of events.
  configurable: A builder, or an object set up by chained setters or through `apply`.
  receiver: The platform calls it with broadcasts.
  filter: Says which broadcasts a receiver gets.
  buffer: Holds or yields raw bytes.
  mutex: A lock that can be made with no arguments.
  failure: An exception that a device call can end with.
  unrelated: An exception that is about something else than a device. It cancels `failure`.
  preview: An annotation for code that only the IDE runs.
methods:
  release: Closes, stops or unregisters.
  start: Starts, registers or applies.
  transfer: A `start` that is one read or write, and so needs no release.
  query: Has no side effect, and its result is information.
  configure: An optional setter of a configurable class.
  required: A setter that building fails without. It cancels `configure`.
  finish: Ends a builder's chain.
  expose: Returns a collection that the API goes on using.
  modify: Changes a collection.
  log: Writes to a log.
  warn: Writes a warning or an error to a log.
  post: Runs a task after a delay.
  extra: Stores a value under a key, the key first.
  lookup: Returns an object of the class that it is given.
  lifecycle: The platform calls it as a component starts or stops.
  identity: Compares, prints or marshals an object, and is never a site. It cancels `query`.
  payload: Returns raw bytes from a device, or reads a value out of them.
  cancel: Keeps a timer, task or job from running.
  dispatch: Runs a task on another thread, without delay.
  context: Runs a block of a coroutine in the context that it is given.
  wait: Waits for at most the time that it is given.
  lock: Runs a block while it holds its receiver as a lock.
  deliver: Hands a value or an end to code that waits for it.
  subscribe: Takes a listener to its receiver's result.
  recover: Takes a handler for its receiver's failure.
  success: Tells whether its receiver has ended well.
  register: Registers or unregisters a receiver of broadcasts. It counts as a device's if the broadcasts are.
  read-extra: Returns the value under a key, the key first.
  byte-order: Sets the byte order of a buffer.
  bound: Returns its number, unless that lies beyond a bound.
  suspend-until-closed: Returns only when its stream has been closed or cancelled.
  granted: A field. The answer for a permission that is granted.
  denied: A field. The answer for a permission that is denied.
  level: A field. The API level of the phone.
families:
  action: Intent actions.
  provider: Location providers.
  status: States of a provider or service.
  permission: Permissions of different strength.
  priority: Priorities or qualities of a request.
  outcome: Codes that tell how an operation ended, the one for success first.
  state: States that a device reports, the one in which it is ready first.
  option: Modes, flags and types that the app chooses.
  flag: Flags of the platform's own, which count only where they reach a device call or its receiver.
  format: Formats of the values in a payload.
  access: Runtime permissions that each allow something else.
units:
  millis: Milliseconds.
  seconds: Seconds.
  micros: Microseconds.
  nanos: Nanoseconds.
  meters: Metres.
  dbm: Signal power in dBm.
  count: A number of things.
  degrees: An angle, a latitude or a longitude.
  speed: Metres a second.
  bytes: A size in bytes.
  offset: A position in a payload, in bytes.
