<manifest package="example.lib" />
