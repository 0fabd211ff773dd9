package hazmut.frameworks;

import hazmut.events.Descriptor;
import hazmut.worker.Framework;
import hazmut.worker.Root;
import hazmut.worker.Session;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.EngineFilter;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** The JUnit Platform, with the engines, parameters and listeners that it has in the build. */
public final class Platform implements Framework {
    public Platform() {}

    @Override
    public void run(List<Root> roots, ClassLoader loader, Session session) throws ClassNotFoundException {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        Map<String, Root> byName = new HashMap<>();
        for (Root root : roots) {
            byName.put(root.name, root);
            request.selectors(root.name.startsWith("[")
                    ? DiscoverySelectors.selectUniqueId(root.name)
                    : DiscoverySelectors.selectClass(Class.forName(root.name, false, loader)));
        }
        PostDiscoveryFilter wanted = node -> FilterResult.includedIf(isWanted(new Descriptor(node), byName, loader));
        String[] engines = session.settings("engine").stream().map(engine -> engine.get(0)).toArray(String[]::new);
        request.filters(wanted, EngineFilter.includeEngines(engines));
        session.settings("parameter").forEach(parameter -> request.configurationParameter(parameter.get(0), parameter.get(1)));
        // What is reached is credited to the one test that is running.
        request.configurationParameter("junit.jupiter.execution.parallel.enabled", "false");
        request.configurationParameter("junit.vintage.execution.parallel.enabled", "false");
        // A new launcher finds the project's own listeners through the loader, as the build's does.
        Launcher launcher = LauncherFactory.create();
        if (!session.settings("discovers-twice").isEmpty() && Arrays.asList(engines).contains("junit-vintage")) {
            launcher.discover(request.build());
        }
        launcher.execute(request.build());
    }

    private static boolean isWanted(Descriptor node, Map<String, Root> roots, ClassLoader loader) {
        Root root = node.isEngine() ? null : roots.get(node.rootName());
        Descriptor test = node.test();
        if (root == null || test == null) {
            return root != null || node.isEngine();
        } else if (test.isVintage()) {
            return root.wantsCase(test.className(), test.name(), loader);
        }
        return !test.isMethod() || root.wantsMethod(test.className(), test.name());
    }
}
