# A tag such as v0.2.0 becomes a draft release of signed packages, with the files of an update feed.
# docs/packaging.md lists the secrets and variables. If one is missing the run fails, and nothing is released.
name: Release

on:
  push:
    tags: ['v*']

permissions: {}

concurrency: release-${{ github.ref }}

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: The tag names the version in package.json
        run: |
          expected="v$(jq --raw-output .version package.json)"
          if [[ $GITHUB_REF_NAME != "$expected" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but package.json asks for $expected."
            exit 1
          fi

  test:
    needs: version
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: Download Electron 45, without which its tests would be skipped
        run: |
          node --print "require('electron')"
          grep -E '^v?45\.' node_modules/electron/dist/version
      - name: Test on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb xauth xdotool gnome-keyring dbus-x11 libsecret-1-0 postgresql libpq-dev
          # Chromium's sandbox and the test of a full disk both need user namespaces.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          npm test -- --no-skips format lint types unused unit api-embedded api-postgres process faults install browser electron
      - name: Test on Windows or macOS
        if: runner.os != 'Linux'
        run: npm test -- unit api-embedded electron

  package:
    needs: test
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, feed: latest-linux.yml }
          - { os: windows-2025, feed: latest.yml }
          - { os: macos-15, feed: latest-mac.yml }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    environment: release
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      # These come first, so that no install script or bundler plugin runs beside a secret.
      - run: npm ci
      - run: npm run build

      - name: Package and sign for Windows
        if: runner.os == 'Windows'
        env:
          AZURE_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
          AZURE_CLIENT_ID: ${{ vars.AZURE_CLIENT_ID }}
          AZURE_CLIENT_SECRET: ${{ secrets.AZURE_CLIENT_SECRET }}
          AZURE_SIGNING_ENDPOINT: ${{ vars.AZURE_SIGNING_ENDPOINT }}
          AZURE_SIGNING_ACCOUNT: ${{ vars.AZURE_SIGNING_ACCOUNT }}
          AZURE_SIGNING_PROFILE: ${{ vars.AZURE_SIGNING_PROFILE }}
          WINDOWS_PUBLISHER: ${{ vars.WINDOWS_PUBLISHER }}
        run: |
          : "${AZURE_TENANT_ID:?}" "${AZURE_CLIENT_ID:?}" "${AZURE_CLIENT_SECRET:?}"
          node scripts/package.js --win -c.forceCodeSigning=true \
            -c.win.azureSignOptions.endpoint="${AZURE_SIGNING_ENDPOINT:?}" \
            -c.win.azureSignOptions.codeSigningAccountName="${AZURE_SIGNING_ACCOUNT:?}" \
            -c.win.azureSignOptions.certificateProfileName="${AZURE_SIGNING_PROFILE:?}" \
            -c.win.azureSignOptions.publisherName="${WINDOWS_PUBLISHER:?}"
      - name: Windows accepts the signatures, in the name that the updater will ask for
        if: runner.os == 'Windows'
        shell: pwsh
        env:
          WINDOWS_PUBLISHER: ${{ vars.WINDOWS_PUBLISHER }}
        run: |
          foreach ($file in Get-Item release/*.exe, 'release/win-unpacked/Hotel Posture.exe') {
            $signature = Get-AuthenticodeSignature $file
            if ($signature.Status -ne 'Valid') { throw "$file has no valid signature: $($signature.StatusMessage)" }
            $signer = $signature.SignerCertificate.GetNameInfo('SimpleName', $false)
            if ($signer -cne $env:WINDOWS_PUBLISHER) { throw "$file is signed by $signer." }
          }

      - name: Package, sign and notarise for macOS
        if: runner.os == 'macOS'
        env:
          CSC_LINK: ${{ secrets.MAC_CERTIFICATE }}
          CSC_KEY_PASSWORD: ${{ secrets.MAC_CERTIFICATE_PASSWORD }}
          APPLE_API_KEY_TEXT: ${{ secrets.APPLE_API_KEY_TEXT }}
          APPLE_API_KEY_ID: ${{ vars.APPLE_API_KEY_ID }}
          APPLE_API_ISSUER: ${{ vars.APPLE_API_ISSUER }}
        run: |
          : "${CSC_LINK:?}" "${CSC_KEY_PASSWORD:?}" "${APPLE_API_KEY_ID:?}" "${APPLE_API_ISSUER:?}"
          export APPLE_API_KEY="$RUNNER_TEMP/notary.p8"
          printf '%s\n' "${APPLE_API_KEY_TEXT:?}" > "$APPLE_API_KEY"
          trap 'rm -f "$APPLE_API_KEY"' EXIT
          node scripts/package.js --mac --arm64 --x64 -c.forceCodeSigning=true
      - name: macOS accepts the signatures and the notarisation
        if: runner.os == 'macOS'
        run: |
          for app in release/{mac,mac-arm64}/'Hotel Posture.app'; do
            codesign --verify --deep --strict "$app"
            xcrun stapler validate "$app"
            spctl --assess --type execute "$app"
          done

      - name: Package for Linux
        if: runner.os == 'Linux'
        env:
          LINUX_MAINTAINER: ${{ vars.LINUX_MAINTAINER }}
        run: |
          node scripts/package.js --linux -c.linux.maintainer="${LINUX_MAINTAINER:?}" \
            -c.extraMetadata.homepage="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Sign the checksums for Linux
        if: runner.os == 'Linux'
        working-directory: release
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
          GPG_PASSPHRASE: ${{ secrets.GPG_PASSPHRASE }}
        run: |
          GNUPGHOME=$(mktemp --directory)
          export GNUPGHOME
          trap 'gpgconf --kill all; rm -rf "$GNUPGHOME"' EXIT
          gpg --batch --import <<< "${GPG_PRIVATE_KEY:?}"
          sha256sum -- *.deb *.AppImage *.tar.gz latest-linux.yml > SHA256SUMS
          gpg --batch --pinentry-mode loopback --passphrase-fd 0 --armor --detach-sign SHA256SUMS <<< "$GPG_PASSPHRASE"
          gpg --verify SHA256SUMS.asc SHA256SUMS

      - name: The feed offers this version
        env:
          FEED: ${{ matrix.feed }}
        run: |
          grep --line-regexp --fixed-strings "version: ${GITHUB_REF_NAME#v}" "release/$FEED"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ runner.os }}
          if-no-files-found: error
          retention-days: 7
          path: |
            release/hotel-posture-*
            release/latest*.yml
            release/SHA256SUMS*
            !release/*.blockmap

  # The only job that can write to the repository, and it runs none of the project's code.
  draft:
    needs: package
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: release
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --draft --verify-tag --generate-notes
