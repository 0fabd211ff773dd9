format: 1
name: support
summary: Classes that device code goes through. They give types to expressions and are never mutated.
signatures:
  - signatures/java.sig
  - signatures/android.sig
  - signatures/kotlin.sig
  - written/kotlin-builtins.sig
  - signatures/coroutines.sig
  - signatures/rxjava.sig
  - signatures/gms.sig
  - signatures/androidx.sig
  - written/lifecycle-service.sig
  - signatures/androidx-kotlin.sig
  - signatures/compose.sig
  - signatures/support-v4.sig
  - signatures/injection.sig
  - signatures/koin.sig
  - signatures/lombok.sig
  - signatures/timber.sig
  - signatures/slf4j.sig
  - signatures/kermit.sig
  - signatures/kotlin-logging.sig
supporting: ["*"]

vocabulary:
  classes:
    getters: An annotation that gives a getter to a field, or to each field of a class.
    inferred: Stands for the type of a variable's initialiser.

classes:
  getters: [lombok.Getter, lombok.Data, lombok.Value]
  inferred: [lombok.val, lombok.var]
  receiver: [BroadcastReceiver]
  filter: [IntentFilter]
  buffer: [ByteBuffer, InputStream]
  mutex: [ReentrantLock, Mutex]
  failure: [java.lang.Throwable]
  unrelated: [InterruptedException, NumberFormatException, ReflectiveOperationException, CloneNotSupportedException]
  preview: [Preview]

methods:
  log:
    - Log|Timber|Timber.Tree|Timber.Forest.v|d|i|w|e|wtf
    - Log.println
    - Timber|Timber.Tree|Timber.Forest.log
    - java.util.logging.Logger.log|severe|warning|info|config|fine|finer|finest
    - org.slf4j.Logger|KLogger.trace|debug|info|warn|error
    - co.touchlab.kermit.Logger.v|d|i|w|e|a
  warn:
    - Log.w|e|wtf
    - java.util.logging.Logger.severe|warning
    - org.slf4j.Logger.warn|error
  cancel:
    - Handler.removeCallbacks
    - Timer|TimerTask|Future|CountDownTimer|Job.cancel
  dispatch: [Handler.post, Executor.execute, Activity.runOnUiThread]
  context: [BuildersKt.withContext]
  wait:
    - TimeoutKt.withTimeout|withTimeoutOrNull
    - CountDownLatch|Condition.await(long,TimeUnit)
    - Semaphore.tryAcquire(long,TimeUnit)
    - Future.get(long,TimeUnit)
    - BlockingQueue.poll(long,TimeUnit)
    - Tasks.await(Task,long,TimeUnit)
  lock: [LocksKt|MutexKt.withLock]
  deliver:
    - CountDownLatch.countDown
    - Semaphore.release
    - CompletableFuture|CompletableDeferred.complete|completeExceptionally
    - ContinuationKt.resume|resumeWithException
    - CancellableContinuation.resume
    - SendChannel.send|trySend|close
    - ChannelsKt.trySendBlocking
    - MutableSharedFlow.emit|tryEmit
    - MutableLiveData.postValue
  subscribe: [Task.addOn*Listener, PendingResult.setResultCallback]
  recover: [Task.addOnFailureListener, FlowKt.catch]
  success: [Task.isSuccessful, Status.isSuccess]
  register: [Context.registerReceiver|unregisterReceiver, ContextCompat.registerReceiver]
  start: [Context|ContextCompat.registerReceiver]
  release: [Context.unregisterReceiver]
  read-extra: [Intent.get*Extra]
  byte-order: [ByteBuffer.order(ByteOrder)]
  bound: [java.lang.Math|MathKt.min|max, RangesKt.coerce*]
  suspend-until-closed: [ProduceKt.awaitClose, DelayKt.awaitCancellation]
  post:
    - Handler.postDelayed
    - ScheduledExecutorService.schedule*
    - Timer.schedule*(TimerTask,long*)
  extra:
    - Intent.putExtra
    - BaseBundle|Bundle.put*(String,*)
  lookup:
    - Context.getSystemService(Class)
    - ContextCompat.getSystemService
    - Intent.getParcelableExtra(String,Class)
  lifecycle:
    - Activity.onCreate|onStart|onRestart|onResume|onPause|onStop|onDestroy
    - Service.onCreate|onStartCommand|onDestroy
    - Fragment.onCreate|onStart|onResume|onPause|onStop|onDestroyView|onDestroy
  modify:
    - Collection.add|addAll|remove|removeAll|clear
    - List.add|remove
  identity:
    - Object.equals|hashCode|toString|finalize|clone
    - Parcelable.describeContents|writeToParcel

fields:
  granted: [PackageManager|PermissionChecker.PERMISSION_GRANTED]
  denied: [PackageManager|PermissionChecker.PERMISSION_DENIED]
  level: [Build.VERSION.SDK_INT]

families:
  - {role: flag, members: [PendingIntent.FLAG_MUTABLE|FLAG_IMMUTABLE|FLAG_*_CURRENT, Context|ContextCompat.RECEIVER_EXPORTED|RECEIVER_NOT_EXPORTED]}

confused:
  - PendingIntent.FLAG_MUTABLE|FLAG_IMMUTABLE
  - PendingIntent.FLAG_UPDATE_CURRENT|FLAG_CANCEL_CURRENT

quantities:
  - {unit: offset, min: 0, parameters: [ByteBuffer.get*(int), ByteBuffer.position(int), java.util.Arrays.copyOfRange#2, System.arraycopy#2]}
  - unit: millis
    min: 0
    parameters:
      - Handler.postDelayed#long
      - Timer.schedule*(TimerTask,long*)#2
  - unit: millis
    min: 1
    parameters:
      - Timer.schedule*(TimerTask,long,long)#3
  # The real unit is the call's last argument; this scale suits the usual ones.
  - unit: seconds
    min: 0
    parameters: [ScheduledExecutorService.schedule*#2]
  - unit: seconds
    min: 1
    parameters: [ScheduledExecutorService.scheduleAtFixedRate|scheduleWithFixedDelay#3]
