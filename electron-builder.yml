# How a package is signed comes from the command line and the environment: see docs/packaging.md.
appId: com.hotelposture.app
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icons/icon.png
directories:
  output: release
  buildResources: resources/icons
# This makes the build write the feed's latest*.yml, and app-update.yml in the package.
# Its address is never called: the app takes the feed from the policy file.
publish: { provider: generic, url: 'https://feed.invalid' }
# The app asks for latest*.yml, whatever its own version.
detectUpdateChannel: false

# The runtime dependencies are added by electron-builder. All else is bundled in dist/.
files:
  - dist
  - '!dist/server/{cli,launcher}.cjs'
  - '!**/*.{map,d.ts,d.cts,d.mts}'
  # PostgreSQL extensions, none of which is loaded.
  - '!node_modules/@electric-sql/pglite/dist/{*.tar.gz,contrib}'
  - '!node_modules/pdfkit/js/pdfkit.standalone.js'
  # The report reads only each font's index and its files of variable weight.
  - '!node_modules/@fontsource-variable/*/{*.css,*.ts,scss,files/*-{standard,wdth}-*}'
npmRebuild: false
electronLanguages: [en, en-US, fr]

extraResources:
  - { from: LICENSE, to: licences/hotel-posture.txt }
  - { from: resources/fonts/inter-licence.txt, to: licences/inter.txt }
  - { from: dist, to: licences, filter: '*/third-party-notices.md' }

protocols:
  - name: Hotel Posture sign-in
    schemes: [com.hotelposture.app]

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  # Flipping a fuse breaks the signature without which Apple silicon runs nothing.
  resetAdHocDarwinSignature: true

win:
  target: nsis
nsis:
  perMachine: true
  oneClick: false
  # Said outright, it marks the installer in latest.yml as needing an administrator.
  packElevateHelper: true
  installerLanguages: [en_US, fr_FR]

mac:
  # People install from the dmg, and the updater from the zip.
  target: [dmg, zip]
  category: public.app-category.business
  hardenedRuntime: true

linux:
  target: [deb, AppImage, tar.gz]
  executableName: hotel-posture
  syncDesktopName: true
  category: Office
  synopsis: Security scores for a hotel group
  # A deb must name a maintainer and a home page. Whoever publishes one replaces these two.
  maintainer: Hotel Posture <packages@hotel-posture.example>
appImage:
  # With no version in its name it is updated in place, so shortcuts to it keep working.
  artifactName: ${name}-${os}-${arch}.${ext}
  # Left unset, the desktop entry would pass --no-sandbox.
  executableArgs: []
extraMetadata:
  homepage: https://hotel-posture.example
