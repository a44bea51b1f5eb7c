// The watch page's "Keep the screen on". Without a wake lock it takes a tap.
import { followAwakeSwitch } from "./common/awake.js";

followAwakeSwitch(Boolean(navigator.wakeLock), () => true);
document.documentElement.classList.add("has-script");
