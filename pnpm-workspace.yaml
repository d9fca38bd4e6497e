packages:
  - packages/*
  - apps/*
allowBuilds:
  esbuild: false
  protobufjs: false
updateNotifier: false
# The root's file: dependencies are for an install from the git URL. In the workspace they are the packages themselves.
overrides:
  trivet>@trivet/alchemy: workspace:^
  trivet>@trivet/cel: workspace:^
  trivet>@trivet/cli: workspace:^
  trivet>@trivet/client: workspace:^
  trivet>@trivet/codegen: workspace:^
  trivet>@trivet/compiler: workspace:^
  trivet>@trivet/convert: workspace:^
  trivet>@trivet/core: workspace:^
  trivet>@trivet/crossplane: workspace:^
  trivet>@trivet/direct: workspace:^
  trivet>@trivet/fleet: workspace:^
  trivet>@trivet/function-image: workspace:^
  trivet>@trivet/graph: workspace:^
  trivet>@trivet/kinds: workspace:^
  trivet>@trivet/kro: workspace:^
  trivet>@trivet/manifests: workspace:^
  trivet>@trivet/oci: workspace:^
  trivet>@trivet/project: workspace:^
  trivet>@trivet/testing: workspace:^
  trivet>@trivet/tracking: workspace:^
  # The tests run Alchemy's core. These serve its cloud providers, and would add half a gigabyte.
  alchemy>@aws-sdk/credential-providers: "-"
  alchemy>@cloudflare/unenv-preset: "-"
  alchemy>@cloudflare/workers-types: "-"
  alchemy>@octokit/rest: "-"
  alchemy>@smithy/node-config-provider: "-"
  alchemy>drizzle-orm: "-"
  alchemy>esbuild: "-"
  alchemy>miniflare: "-"
  alchemy>unenv: "-"
  alchemy>wrangler: "-"
