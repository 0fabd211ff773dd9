<manifest package="example.app" />
