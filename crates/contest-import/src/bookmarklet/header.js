// ==UserScript==
// @name         contest
// @namespace    contest-cli
// @description  Fills in AtCoder's submit form for `contest submit`
// @version      1
// @match        https://atcoder.jp/contests/*
// @grant        GM_xmlhttpRequest
// @grant        unsafeWindow
// @connect      127.0.0.1
// @run-at       document-idle
// @noframes
// ==/UserScript==

