package hazmut.frameworks;

import static hazmut.instrument.Reflection.call;

import hazmut.events.TestNgEvents;
import hazmut.worker.Framework;
import hazmut.worker.Root;
import hazmut.worker.Session;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** TestNG, on the suites that the build gave it. All their classes stay in them, since any may set the suite up. */
public final class TestNg implements Framework {
    public TestNg() {}

    @Override
    public void run(List<Root> roots, ClassLoader loader, Session session) throws Exception {
        for (List<String> suite : session.settings("suite")) {
            // Surefire's own choice of methods is not there to be loaded, and the roots stand for it.
            String xml = suite.get(0).replaceAll("<method-selector>\\s*<selector-class name=\"org\\.apache\\.maven\\.[^>]*>\\s*</method-selector>", "");
            if (xml.contains("<package") || roots.stream().anyMatch(root -> xml.contains('"' + root.name + '"'))) {
                Path file = Files.write(Files.createTempFile("testng", ".xml"), xml.getBytes(StandardCharsets.UTF_8));
                run(file, roots, loader, session);
                Files.delete(file);
            }
        }
    }

    private void run(Path suite, List<Root> roots, ClassLoader loader, Session session) throws ReflectiveOperationException {
        Object testng = Class.forName(TestNgEvents.TESTNG).getConstructor(boolean.class).newInstance(false);
        call(testng, "setVerbose", 0);
        call(testng, "setTestSuites", Collections.singletonList(suite.toString()));
        session.listeners(loader).forEach(listener -> TestNgEvents.addListener(testng, listener));
        Object filter = TestNgEvents.listener(testng, (proxy, method, arguments) -> wanted((List<?>) arguments[0], roots), "IMethodInterceptor");
        call(testng, "setMethodInterceptor", filter);
        call(testng, "run");
    }

    /** With those that the wanted ones depend on. */
    private static List<Object> wanted(List<?> instances, List<Root> roots) {
        List<Object> kept = new ArrayList<>();
        for (int before = -1; before < kept.size(); ) {
            before = kept.size();
            for (Object instance : instances) {
                Object method = call(instance, "getMethod");
                boolean isNeeded = isWanted(method, roots) || kept.stream().anyMatch(other -> TestNgEvents.dependsOn(call(other, "getMethod"), method));
                if (isNeeded && !kept.contains(instance)) {
                    kept.add(instance);
                }
            }
        }
        List<Object> inOrder = new ArrayList<>(instances);
        inOrder.retainAll(kept);
        return inOrder;
    }

    private static boolean isWanted(Object method, List<Root> roots) {
        String className = ((Class<?>) call(call(method, "getTestClass"), "getRealClass")).getName();
        return roots.stream().anyMatch(root -> root.wantsMethod(className, (String) call(method, "getMethodName")));
    }
}
