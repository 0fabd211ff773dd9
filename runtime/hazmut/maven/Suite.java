package hazmut.maven;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** One execution of Surefire or Failsafe. */
final class Suite {
    private static final List<String> AFTER_TEST = Arrays.asList(
            "prepare-package", "package", "pre-integration-test", "integration-test",
            "post-integration-test", "verify", "install", "deploy");

    final Plugin plugin;
    final PluginExecution execution;
    final String name;

    private Suite(MavenProject project, Plugin plugin, PluginExecution execution) {
        this.plugin = plugin;
        this.execution = execution;
        String id = isFailsafe() && execution.getId().equals("default") ? "failsafe" : execution.getId();
        name = project.getArtifactId() + (id.equals("default-test") ? "" : "@" + id);
    }

    static List<Suite> allOf(MavenProject project) {
        List<Suite> suites = new ArrayList<>();
        for (Plugin plugin : project.getBuildPlugins()) {
            for (PluginExecution execution : plugin.getExecutions()) {
                boolean runsTests = execution.getGoals().stream().anyMatch(goal -> runsTests(plugin.getArtifactId(), goal));
                if (runsTests && !"none".equals(execution.getPhase())) {
                    suites.add(new Suite(project, plugin, execution));
                }
            }
        }
        return suites;
    }

    static boolean runsTests(String plugin, String goal) {
        return plugin.equals("maven-surefire-plugin") && goal.equals("test")
                || plugin.equals("maven-failsafe-plugin") && goal.equals("integration-test");
    }

    /** Whether {@code mvn test} stops short of it. */
    boolean isLate() {
        return execution.getPhase() == null ? isFailsafe() : AFTER_TEST.contains(execution.getPhase());
    }

    /** A user may give its whole name, or the part after the module's. */
    boolean answersTo(String asked) {
        boolean isDefault = execution.getId().equals("default-test");
        return name.equals(asked) || name.endsWith("@" + asked) || isDefault && asked.matches("(default-)?test");
    }

    /** How often it tries a failing test again, unless a test that passes then fails the build all the same. */
    long retries(MavenProject project, MavenSession session) {
        return number("failOnFlakeCount", project, session) == 1 ? 0 : number("rerunFailingTestsCount", project, session);
    }

    private long number(String parameter, MavenProject project, MavenSession session) {
        String property = (isFailsafe() ? "failsafe." : "surefire.") + parameter;
        Xpp3Dom configuration = (Xpp3Dom) execution.getConfiguration();
        Xpp3Dom given = configuration == null ? null : configuration.getChild(parameter);
        String value = given != null ? given.getValue() : session.getUserProperties().getProperty(property, project.getProperties().getProperty(property));
        return value != null && value.trim().matches("\\d{1,9}") ? Long.parseLong(value.trim()) : 0;
    }

    private boolean isFailsafe() {
        return plugin.getArtifactId().equals("maven-failsafe-plugin");
    }
}
