@echo off
rem Starts Scorekeeper, and sets it up the first time. It takes any of its commands and flags.
setlocal
set "SCOREKEEPER_START_FILE=%~f0"
pushd "%~dp0"
if not exist pyproject.toml goto packed

set "CHECK=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py"
%PYTHON% -c "%CHECK%" 2>nul
if "%errorlevel%"=="0" goto run
set "PYTHON=python"
%PYTHON% -c "%CHECK%" 2>nul
if "%errorlevel%"=="0" goto run
echo Scorekeeper needs Python 3.11 or later, which you can get from https://www.python.org/downloads/
goto failed

:packed
echo Unpack the download first: right-click it, choose Extract All, and open this file there.
goto failed

:run
%PYTHON% -m scorekeeper.launcher %*
if "%errorlevel%"=="0" exit /b 0

:failed
pause
exit /b 1
