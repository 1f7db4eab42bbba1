const ON_WINDOWS = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko)';

export const CHROME_AGENT = `${ON_WINDOWS} Chrome/146.0.0.0 Safari/537.36`;

export const appAgent = (version: string) =>
  `${ON_WINDOWS} HotelPosture/${version} Chrome/146.0.0.0 Electron/41.1.0 Safari/537.36`;
