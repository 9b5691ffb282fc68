appId: org.portwright.Portwright
productName: Portwright
directories:
  output: release
  buildResources: resources/icons
files:
  - dist/app/**
  - resources/**
  - '!node_modules/node-pty/{deps,prebuilds,src,third_party}/**'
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
  maintainer: Portwright
publish: null
