spec: 1
name: mcp
version: 0.1.0
title: Model Context Protocol, revisions 2024-11-05 to 2026-07-28
