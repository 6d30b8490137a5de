@echo off
rem Starts Flatbed. JAVA_HOME chooses the Java, and FLATBED_OPTS adds options for it, such as -Xmx2g.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" "@%~dp0jvm.options" %FLATBED_OPTS% "-Dflatbed.home=%~dp0.." -cp "%~dp0..\lib\launcher.jar;%~dp0..\lib\console.jar" io.flatbed.launcher.Main %*
exit /b %ERRORLEVEL%
