#include "support/desktop.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "core/error.h"
#include "core/text.h"

#include <X11/Xlib.h>  // Last: it defines common words as macros.
#include <X11/Xutil.h>

namespace spindrift::test {

Desktop::Desktop() {
  if (const char* given = std::getenv("SPINDRIFT_TEST_DISPLAY")) {
    display_ = given;
    return;
  }
  server_.emplace(folder_,
                  "Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>number");
  if (!eventually([&] { return folder_.read("number").ends_with('\n'); })) {
    throw Error("Xvfb did not start");
  }
  display_ = formatted(":{}", trim(folder_.read("number")));
}

std::string Desktop::xdotool(const std::string& arguments) const {
  return Process(folder_, formatted("DISPLAY={} xdotool {}", display_, arguments)).wait().out;
}

std::size_t Desktop::colours() const {
  const Handle<Display*, XCloseDisplay> connection(XOpenDisplay(display_.c_str()));
  Display* x = connection.get();
  XImage* screen = XGetImage(x, XDefaultRootWindow(x), 0, 0, XDisplayWidth(x, 0),
                             XDisplayHeight(x, 0), AllPlanes, ZPixmap);
  std::set<unsigned long> seen;
  for (int row = 0; row < screen->height; row += 4) {
    for (int column = 0; column < screen->width; column += 4)
      seen.insert(XGetPixel(screen, column, row));
  }
  XDestroyImage(screen);
  return seen.size();
}

// The source's side of the XDND protocol, version 5.
void Desktop::drop(const Path& file, unsigned long window) const {
  const Handle<Display*, XCloseDisplay> connection(XOpenDisplay(display_.c_str()));
  Display* x = connection.get();
  const auto atom = [&](const char* name) { return static_cast<long>(XInternAtom(x, name, 0)); };
  const Window source = XCreateSimpleWindow(x, XDefaultRootWindow(x), 0, 0, 1, 1, 0, 0, 0);
  XSetSelectionOwner(x, atom("XdndSelection"), source, CurrentTime);

  const auto send = [&](const char* type, std::array<long, 4> data) {
    XEvent event{};
    event.xclient = {ClientMessage, 0, 0, x, window, static_cast<Atom>(atom(type)), 32, {}};
    event.xclient.data.l[0] = static_cast<long>(source);
    std::ranges::copy(data, &event.xclient.data.l[1]);
    XSendEvent(x, window, 0, 0, &event);
  };
  send("XdndEnter", {5 << 24, atom("text/uri-list")});
  send("XdndPosition", {0, 600 << 16 | 200, CurrentTime, atom("XdndActionCopy")});
  send("XdndDrop", {});

  XEvent event{};
  if (!eventually([&] { return XCheckTypedEvent(x, SelectionRequest, &event) != 0; })) {
    throw Error("the window did not ask for the dropped file");
  }
  const XSelectionRequestEvent request = event.xselectionrequest;
  const std::string uri = formatted("file://{}\r\n", file.string());
  XChangeProperty(x, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
  event.xselection = {
      SelectionNotify,  0,           0, x, request.requestor, request.selection, request.target,
      request.property, request.time};
  XSendEvent(x, request.requestor, 0, 0, &event);
  // The window answers to `source`, which must still be there.
  eventually([&] {
    return XCheckTypedEvent(x, ClientMessage, &event) != 0 &&
           static_cast<long>(event.xclient.message_type) == atom("XdndFinished");
  });
}

}  // namespace spindrift::test
