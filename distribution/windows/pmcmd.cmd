@echo off
rem Untried: Penstock has not been run on Windows.
"%~dp0penstock.cmd" pmcmd %*
