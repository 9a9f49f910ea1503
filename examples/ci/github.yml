# A workflow that gates on a staging deployment. It expects a checkout of mcp-assay, such as a submodule, in
# tools/mcp-assay; `uses: <owner>/mcp-assay@<ref>` works as well.
name: Conformance
on: workflow_dispatch

jobs:
  conformance:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v5
        with:
          submodules: true
      - uses: ./tools/mcp-assay
        with:
          url: ${{ vars.MCP_URL }}
          token: ${{ secrets.MCP_TOKEN }}
          baseline: assay-baseline.yaml
          wait: 2m
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: reports/report.sarif
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: conformance
          path: reports
