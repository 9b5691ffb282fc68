appId: org.portwright.Portwright
productName: Portwright
directories:
  output: release
  buildResources: resources/icons
files:
  - dist/app/**
  - resources/**
  - '!node_modules/node-pty/{deps,prebuilds,src,third_party}/**'
extraFiles: [LICENSE]
# Compilers read resources/, and native modules cannot be loaded from an archive.
asarUnpack:
  - resources/**
  - node_modules/node-pty/**
  - node_modules/@parcel/watcher*/**
# Both native modules use Node-API, which is the same in Node and Electron.
npmRebuild: false
electronLanguages: [en-US]
electronFuses:
  runAsNode: false
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
linux:
  target: [AppImage, deb]
  executableName: portwright-desktop
  icon: resources/icons/icon.png
  category: Development
  synopsis: Port GPU code to other hardware
  maintainer: The Portwright authors
  syncDesktopName: true
# The default AppImage tools need FUSE 2, and their launcher turns Chromium's sandbox off.
toolsets:
  appimage: 1.0.3
deb:
  # The default list lacks libraries that Electron links, and `ps`, which cancelling a job needs.
  depends: [libasound2, libgbm1, libgtk-3-0, libnss3, libudev1, procps, xdg-utils]
  recommends: [cmake, make]
  packageCategory: devel
  # electron-builder demands a homepage. The project has none, so this empties the placeholder below.
  fpm: [--url, '']
extraMetadata:
  homepage: none
  desktopName: portwright-desktop.desktop
publish: null
