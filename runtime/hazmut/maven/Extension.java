package hazmut.maven;

import hazmut.agent.Wire;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/**
 * Runs inside Maven, once it has read the POMs. It describes the build, or changes the executions
 * in memory as src/build/maven.rs asks. A command line could not: POMs override it.
 */
public final class Extension extends AbstractMavenLifecycleParticipant {
    /** Set by Maven, as components.xml says. */
    private ProjectDependenciesResolver resolver;

    private final List<List<String>> request = new ArrayList<>();

    private final List<String> addedToClassPaths = new ArrayList<>();

    public Extension() {}

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        try {
            for (String line : Files.readAllLines(Paths.get(session.getUserProperties().getProperty("hazmut.request")))) {
                request.add(Wire.decode(line));
            }
            for (List<String> model : records("model")) {
                String json = new Model(session, resolver, model.subList(2, model.size())).toJson();
                Files.write(Paths.get(model.get(1)), json.getBytes(StandardCharsets.UTF_8));
                session.getProjects().forEach(project -> project.getBuild().getPlugins().clear());
                return;
            }
        } catch (IOException error) {
            throw new MavenExecutionException("hazmut's extension failed", error);
        }
        records("steps").forEach(steps -> Steps.report(session, Paths.get(steps.get(1))));
        for (MavenProject project : session.getProjects()) {
            Suite.allOf(project).forEach(suite -> configure(suite, project));
            for (Plugin plugin : project.getBuildPlugins()) {
                plugin.getExecutions().removeIf(execution -> isSkipped(project, plugin, execution));
                if (plugin.getArtifactId().equals("maven-compiler-plugin")) {
                    plugin.getExecutions().forEach(Extension::allowWarnings);
                }
            }
            records("dependency").forEach(jar -> addDependency(project, jar.get(1)));
        }
    }

    /** Lists what the build resolved, what its suites add to their class paths, and where its classes are. */
    @Override
    public void afterSessionEnd(MavenSession session) throws MavenExecutionException {
        List<String> files = new ArrayList<>(addedToClassPaths);
        List<String> classFolders = new ArrayList<>();
        for (MavenProject project : session.getProjects()) {
            classFolders.add(project.getArtifactId() + " " + project.getBuild().getOutputDirectory());
            // The filter is that of the last goal, which may have needed no library.
            project.setArtifactFilter(artifact -> artifact.getFile() != null);
            project.getArtifacts().forEach(artifact -> files.add(artifact.getFile().getPath()));
        }
        try {
            for (List<String> listing : records("libraries")) {
                Files.write(Paths.get(listing.get(1)), files);
            }
            for (List<String> listing : records("classes")) {
                Files.write(Paths.get(listing.get(1)), classFolders);
            }
        } catch (IOException error) {
            throw new MavenExecutionException("hazmut's extension failed", error);
        }
    }

    private List<List<String>> records(String kind) {
        List<List<String>> found = new ArrayList<>(request);
        found.removeIf(fields -> !fields.get(0).equals(kind));
        return found;
    }

    /** A record has the suite's name, a folder for its reports, and a filter or nothing. */
    private void configure(Suite suite, MavenProject project) {
        PluginExecution execution = suite.execution;
        for (List<String> fields : records("suite")) {
            if (fields.get(1).equals(suite.name)) {
                set(execution, suite.name, "systemPropertyVariables", "hazmut.suite");
                set(execution, fields.get(2), "reportsDirectory");
                set(execution, "false", "disableXmlReport");
                giveScratchFolder(execution, project, new File(fields.get(2), "scratch"));
                set(execution, "true", "testFailureIgnore");
                if (!fields.get(3).isEmpty()) {
                    set(execution, fields.get(3), "test");
                }
                Xpp3Dom added = ((Xpp3Dom) execution.getConfiguration()).getChild("additionalClasspathElements");
                for (Xpp3Dom element : added == null ? new Xpp3Dom[0] : added.getChildren()) {
                    if (element.getValue() != null) {
                        addedToClassPaths.add(project.getBasedir().toPath().resolve(element.getValue()).normalize().toString());
                    }
                }
                return;
            }
        }
        suite.plugin.getExecutions().remove(execution);
    }

    /** What tests put in the machine's temporary folder, or among the user's preferences, would outlast them. */
    private static void giveScratchFolder(PluginExecution execution, MavenProject project, File folder) {
        String settings = execution.getConfiguration() + " " + project.getProperties() + System.getProperty("argLine");
        for (String property : new String[] {"java.io.tmpdir", "java.util.prefs.userRoot"}) {
            if (!settings.contains(property) && (folder.mkdirs() || folder.isDirectory())) {
                set(execution, folder.getPath(), "systemPropertyVariables", property);
            }
        }
    }

    private boolean isSkipped(MavenProject project, Plugin plugin, PluginExecution execution) {
        String name = plugin.getArtifactId() + " (" + execution.getId() + ") @ " + project.getArtifactId();
        return records("skip").stream().anyMatch(fields -> fields.get(1).equals(name));
    }

    /** A mutant may well be code that the compiler warns of. */
    private static void allowWarnings(PluginExecution execution) {
        set(execution, "false", "failOnWarning");
        Xpp3Dom arguments = ((Xpp3Dom) execution.getConfiguration()).getChild("compilerArgs");
        for (int at = arguments == null ? -1 : arguments.getChildCount() - 1; at >= 0; at--) {
            if ("-Werror".equals(arguments.getChild(at).getValue())) {
                arguments.removeChild(at);
            }
        }
    }

    private static void addDependency(MavenProject project, String jar) {
        Dependency dependency = new Dependency();
        dependency.setGroupId("hazmut");
        dependency.setArtifactId("hazmut-runtime");
        dependency.setVersion("1");
        dependency.setScope("system");
        dependency.setSystemPath(jar);
        project.getModel().addDependency(dependency);
    }

    private static void set(PluginExecution execution, String value, String... path) {
        Xpp3Dom own = (Xpp3Dom) execution.getConfiguration();
        // Executions may share what they inherit.
        Xpp3Dom configuration = own == null ? new Xpp3Dom("configuration") : new Xpp3Dom(own);
        Xpp3Dom element = configuration;
        for (String name : path) {
            if (element.getChild(name) == null) {
                element.addChild(new Xpp3Dom(name));
            }
            element = element.getChild(name);
        }
        element.setValue(value);
        execution.setConfiguration(configuration);
    }
}
