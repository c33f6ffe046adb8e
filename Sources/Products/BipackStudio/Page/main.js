import { get } from "./core/api.js";
import { set, store } from "./core/store.js";
import { listen } from "./core/stream.js";
import { toast } from "./core/toast.js";
import { receiveProject } from "./editing/selection.js";
import { mountInspector } from "./inspector/inspector.js";
import { acceptDrops, refreshFiles } from "./library/files.js";
import { mountLibrary } from "./library/library.js";
import { mountBanners } from "./shell/banners.js";
import { mountHeader } from "./shell/header.js";
import { watchKeys } from "./shell/shortcuts.js";
import { mountTimeline } from "./timeline/timeline.js";
import { mountViewerBar } from "./viewer/bar.js";
import { mountHandles } from "./viewer/handles/overlay.js";
import { receiveSound } from "./viewer/sound.js";
import { mountSource } from "./viewer/source.js";
import { mountStage, receiveFrame } from "./viewer/stage.js";
import { mountTransport } from "./viewer/transport.js";

mountHeader();
mountBanners();
mountLibrary();
mountSource();
mountStage();
mountViewerBar();
mountHandles();
mountTransport();
mountInspector();
mountTimeline();
acceptDrops();
watchKeys();

set("catalogue", await get("catalogue"));
refreshFiles();
listen({
  project: (project) => receiveProject(project),
  frame: (frame, jpeg) => receiveFrame("project", frame, jpeg),
  transport: (transport) => store.source || set("transport", transport),
  "source.frame": (frame, jpeg) => receiveFrame("source", frame, jpeg),
  "source.transport": (transport) => store.source && set("transport", transport),
  sound: receiveSound,
  export: (job) => set("exporting", job),
  proxies: ({ making }) => set("proxyInProgress", making),
  notice: ({ text }) => toast(text),
});
