# A pull request gets its diff as a comment. A merge goes to dev and staging, and then to prod.
# The secret KUBECONFIG holds a kubeconfig with the contexts nonprod and prod.
name: deploy

on:
  pull_request:
  push:
    branches: [main]

concurrency: ${{ github.workflow }}-${{ github.ref }}

jobs:
  deploy:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    env:
      KUBECONFIG: ${{ github.workspace }}/.kubeconfig
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - uses: azure/setup-helm@v4
      - run: npm ci
      - name: Log in
        run: printenv CONTENT > "$KUBECONFIG"
        env:
          CONTENT: ${{ secrets.KUBECONFIG }}

      # The diff exits with 1 if something would change, and with 2 if it failed or a policy objects.
      - name: Diff
        if: github.event_name == 'pull_request'
        run: npx trivet diff -o markdown > comment.md || test $? = 1
      - name: Comment
        if: github.event_name == 'pull_request' && !cancelled() && hashFiles('comment.md') != ''
        run: gh pr comment "$NUMBER" --body-file comment.md --edit-last --create-if-none
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.number }}

      - name: Deploy to dev and staging
        if: github.event_name == 'push'
        run: npx trivet deploy --select context=nonprod --atomic
      - name: Deploy to prod
        if: github.event_name == 'push'
        run: npx trivet deploy --select env=prod --atomic
