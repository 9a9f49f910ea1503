# Gates on a staging deployment. MCP_URL and MCP_TOKEN are CI/CD variables, and mcp-assay is a devDependency.
conformance:
  image: node:22
  before_script:
    - npm ci
  script:
    - >-
      npx --no-install mcp-assay run "$MCP_URL" --bearer-env MCP_TOKEN --wait 2m
      --baseline assay-baseline.yaml
      --report junit=reports/junit.xml --report html=reports/report.html
  artifacts:
    when: always
    expose_as: Conformance report
    paths: [reports/report.html]
    reports:
      junit: reports/junit.xml
