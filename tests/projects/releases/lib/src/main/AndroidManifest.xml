<manifest />
