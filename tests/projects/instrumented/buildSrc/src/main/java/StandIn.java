import java.util.Map;
import org.gradle.api.Plugin;
import org.gradle.api.Project;

/** Gives two scripts the ids of the Android plugins. */
public abstract class StandIn implements Plugin<Project> {
    public static class Application extends StandIn {}

    public static class Library extends StandIn {}

    @Override
    public void apply(Project project) {
        project.apply(Map.of("from", project.getRootProject().file("android.gradle")));
        project.apply(Map.of("from", project.getRootProject().file("packaging.gradle")));
    }
}
