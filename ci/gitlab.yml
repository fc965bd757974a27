# Gates merge requests on balance. Add this job to .gitlab-ci.yml, and set the CI/CD variables
# PERIL_URL and PERIL_REF (a commit or a tag) to your copy of peril.
balance:
  image: debian:bookworm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    SCENARIOS: levels
    BASELINE: levels/baseline.json
  cache:
    key: peril-$PERIL_REF
    paths: [.peril/build/peril]
    when: always
  script:
    - apt-get update && apt-get install --yes --no-install-recommends git ca-certificates
    - git init --quiet .peril
    - git -C .peril fetch --depth 1 "$PERIL_URL" "$PERIL_REF"
    - git -C .peril checkout --quiet FETCH_HEAD
    - .peril/tools/build --unless-built
    - .peril/build/peril check "$SCENARIOS" --baseline "$BASELINE" --out balance
  artifacts:
    when: always
    expose_as: Balance report
    paths: [balance/]
    reports:
      junit: balance/junit.xml
