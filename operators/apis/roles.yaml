# The roles and units that packs give and operators select. A pack may add more under `vocabulary`.
classes:
  callback: The app extends or implements it to be told the outcome of an operation.
  listener: The app implements it to be told of a stream of events.
  configurable: A builder, or an object set up by chained setters or through `apply`.
methods:
  release: Closes, stops or unregisters.
  start: Starts, registers or applies.
  query: Has no side effect, and its result is information.
  configure: An optional setter of a configurable class.
  required: A setter that building fails without. It cancels `configure`.
  finish: Ends a builder's chain.
  expose: Returns a collection that the API goes on using.
  modify: Changes a collection.
  log: Writes to a log.
  post: Runs a task after a delay.
  extra: Stores a value under a key, the key first.
  lookup: Returns an object of the class that it is given.
  lifecycle: The platform calls it as a component starts or stops.
  identity: Compares, prints or marshals an object, and is never a site. It cancels `query`.
  payload: Returns raw bytes from a device, or reads a value out of them.
families:
  action: Intent actions.
  provider: Location providers.
  status: States of a provider or service.
  permission: Permissions of different strength.
  priority: Priorities or qualities of a request.
  outcome: Codes that tell how an operation ended, the one for success first.
  state: States that a device reports.
  option: Modes, flags and types that the app chooses.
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
