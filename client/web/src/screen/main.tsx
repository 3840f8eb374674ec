// The big screen: a page for a television that nobody touches.
import "../theme.css";
import "../ui/shell.css";
import { render } from "preact";
import { connect, listen } from "../net/link";
import { followPlay } from "../net/play";
import { readLink } from "../net/tables";
import { BigScreen } from "./BigScreen";
import { direct, followEvening } from "./director";
import { followSignIn } from "./signIn";

listen(followSignIn);
listen(followEvening);
listen(followPlay);
addEventListener("hashchange", () => {
  readLink();
  connect();
});
readLink();
document.getElementById("stuck")?.remove();
render(<BigScreen />, document.body);
connect();
setInterval(direct, 500);
