// The recap's Print button.
import { $ } from "./common/dom.js";

$("#print").addEventListener("click", () => print());
