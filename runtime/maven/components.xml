<!-- Tells Maven of hazmut.maven.Extension. It goes into the jar as META-INF/plexus/components.xml. -->
<component-set>
  <components>
    <component>
      <role>org.apache.maven.AbstractMavenLifecycleParticipant</role>
      <role-hint>hazmut</role-hint>
      <implementation>hazmut.maven.Extension</implementation>
      <requirements>
        <requirement>
          <role>org.apache.maven.project.ProjectDependenciesResolver</role>
          <field-name>resolver</field-name>
        </requirement>
      </requirements>
    </component>
  </components>
</component-set>
