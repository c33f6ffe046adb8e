import { get } from "./core/api.js";
import { receiveProject, set } from "./core/store.js";
import { listen } from "./core/stream.js";
import { toast } from "./core/toast.js";
import { mountInspector } from "./inspector/inspector.js";
import { acceptDrops, refreshFiles } from "./library/files.js";
import { mountLibrary } from "./library/library.js";
import { mountBanners } from "./shell/banners.js";
import { mountHeader } from "./shell/header.js";
import { watchKeys } from "./shell/shortcuts.js";
import { mountTimeline } from "./timeline/timeline.js";
import { mountHandles } from "./viewer/handles.js";
import { receiveSound } from "./viewer/sound.js";
import { mountStage, receiveFrame } from "./viewer/stage.js";
import { mountTransport } from "./viewer/transport.js";

mountHeader();
mountBanners();
mountLibrary();
mountStage();
mountHandles();
mountTransport();
mountInspector();
mountTimeline();
acceptDrops();
watchKeys();

const [keys, effects] = await Promise.all([get("keys"), get("effects")]);
set("keys", keys);
set("effects", effects);
refreshFiles();
listen({
  project: receiveProject,
  frame: receiveFrame,
  sound: receiveSound,
  transport: (transport) => set("transport", transport),
  export: (job) => set("exporting", job),
  notice: ({ text }) => toast(text),
});
