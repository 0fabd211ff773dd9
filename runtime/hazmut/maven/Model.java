package hazmut.maven;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionResult;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.graph.Dependency;

/** Describes the modules of a build as Maven has read them, for src/project/model.rs. */
final class Model {
    private static final String PROCESSOR_SERVICE = "META-INF/services/javax.annotation.processing.Processor";

    private final MavenSession session;
    private final ProjectDependenciesResolver resolver;
    /** The suites that the user named, if any. */
    private final List<String> asked;

    Model(MavenSession session, ProjectDependenciesResolver resolver, List<String> asked) {
        this.session = session;
        this.resolver = resolver;
        this.asked = asked;
    }

    String toJson() throws IOException {
        List<Object> modules = new ArrayList<>();
        for (MavenProject project : session.getProjects()) {
            modules.add(describe(project));
        }
        String version = session.getSystemProperties().getProperty("maven.version", "");
        return Json.write(Json.object("toolVersion", version, "modules", modules));
    }

    private Map<String, Object> describe(MavenProject project) throws IOException {
        Set<String> dependencies = new TreeSet<>();
        Set<String> processors = new TreeSet<>();
        for (MavenProject other : upstreamOf(project)) {
            dependencies.add(other.getArtifactId());
        }
        List<String> named = namedProcessors(project);
        for (MavenProject other : session.getProjects()) {
            String name = other.getArtifactId();
            if (named.contains(name) || dependencies.contains(name) && declaresProcessor(other)) {
                processors.add(name);
                upstreamOf(other).forEach(used -> processors.add(used.getArtifactId()));
            }
        }
        dependencies.addAll(processors);
        List<Object> suites = new ArrayList<>();
        for (Suite suite : Suite.allOf(project)) {
            suites.add(Json.object(
                    "name", suite.name,
                    "isChosen", asked.isEmpty() ? !suite.isLate() : asked.stream().anyMatch(suite::answersTo),
                    "isLate", suite.isLate(),
                    "retries", suite.retries(project, session),
                    "surefireVersion", suite.plugin.getVersion()));
        }
        List<Object> sets = new ArrayList<>();
        sets.add(Json.object("name", "main", "role", "app", "dirs", folders(project, false)));
        sets.add(Json.object("name", "test", "role", "test", "dirs", folders(project, true)));
        return Json.object(
                "name", project.getArtifactId(),
                "dir", project.getBasedir(),
                "dependencies", dependencies,
                "processors", processors,
                "hasProcessors", !named.isEmpty() || !processors.isEmpty() || hasProcessorJar(project),
                "sourceSets", sets,
                "suites", suites);
    }

    private List<MavenProject> upstreamOf(MavenProject project) {
        return session.getProjectDependencyGraph().getUpstreamProjects(project, true);
    }

    /** With the folders that the build-helper and Kotlin plugins will add once they run. */
    private static List<String> folders(MavenProject project, boolean ofTests) {
        List<String> folders = new ArrayList<>(ofTests ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots());
        for (Plugin plugin : project.getBuildPlugins()) {
            for (PluginExecution execution : plugin.getExecutions()) {
                List<String> goals = execution.getGoals();
                String list = goals.contains(ofTests ? "add-test-source" : "add-source") ? "sources"
                        : goals.contains(ofTests ? "test-compile" : "compile") ? "sourceDirs" : "";
                for (Xpp3Dom folder : children(execution, list)) {
                    folders.add(project.getBasedir().toPath().resolve(String.valueOf(folder.getValue())).toString());
                }
            }
        }
        return folders;
    }

    /** The artifacts on the processor paths of the Java and Kotlin compilers. */
    private static List<String> namedProcessors(MavenProject project) {
        List<String> names = new ArrayList<>();
        for (Plugin plugin : project.getBuildPlugins()) {
            for (PluginExecution execution : plugin.getExecutions()) {
                for (Xpp3Dom path : children(execution, "annotationProcessorPaths")) {
                    Xpp3Dom artifact = path.getChild("artifactId");
                    names.add(artifact == null ? "" : artifact.getValue());
                }
            }
        }
        return names;
    }

    private static Xpp3Dom[] children(PluginExecution execution, String list) {
        Xpp3Dom configuration = (Xpp3Dom) execution.getConfiguration();
        Xpp3Dom found = configuration == null ? null : configuration.getChild(list);
        return found == null ? new Xpp3Dom[0] : found.getChildren();
    }

    /** Its service file may be generated, so its sources are asked. */
    private static boolean declaresProcessor(MavenProject project) throws IOException {
        for (String folder : folders(project, false)) {
            if (new File(folder).isDirectory()) {
                try (Stream<Path> files = Files.walk(new File(folder).toPath())) {
                    for (Path file : (Iterable<Path>) files.filter(Files::isRegularFile)::iterator) {
                        String text = new String(Files.readAllBytes(file), StandardCharsets.ISO_8859_1);
                        if (text.contains("javax.annotation.processing") && text.contains("RoundEnvironment")) {
                            return true;
                        }
                    }
                }
            }
        }
        return false;
    }

    /** javac also runs the processors that it finds on the class path. */
    private boolean hasProcessorJar(MavenProject project) throws IOException {
        DependencyResolutionResult result;
        try {
            result = resolver.resolve(new DefaultDependencyResolutionRequest(project, session.getRepositorySession()));
        } catch (DependencyResolutionException siblingsAreNotBuiltYet) {
            result = siblingsAreNotBuiltYet.getResult();
        }
        for (Dependency dependency : result.getResolvedDependencies()) {
            File file = dependency.getArtifact().getFile();
            if (file != null && file.isFile() && file.getName().endsWith(".jar")) {
                try (ZipFile jar = new ZipFile(file)) {
                    if (jar.getEntry(PROCESSOR_SERVICE) != null) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
