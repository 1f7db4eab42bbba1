/**
 * The AppImage that this app runs from, if any. When another AppImage starts the app, as a browser may for a sign-in
 * link, the variables are that one's.
 */
export function ownAppImage(execPath = process.execPath, { APPIMAGE, APPDIR } = process.env) {
  return APPDIR && execPath.startsWith(`${APPDIR}/`) ? APPIMAGE : undefined;
}
