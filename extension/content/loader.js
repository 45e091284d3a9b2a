// A content script cannot be a module, but it can import one. Running this twice starts nothing twice.
import(chrome.runtime.getURL("content/main.js"));
