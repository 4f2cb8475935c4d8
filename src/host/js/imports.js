// The functions that C calls. Each goes to a hook of the module's owner: see web/wasm/.
/* global addToLibrary, Module, GL, GLctx, HEAP32, emscriptenWebGLGet, lentNames */

const hook = (name, signature, ...parameters) => ({
  [`mote_js_on_${name}__sig`]: signature,
  [`mote_js_on_${name}`]: `(${parameters}) => Module['hooks']['${name}'](${parameters})`,
});

addToLibrary({
  ...hook('warning', 'vpp', 'user', 'message'),
  ...hook('progress', 'vf', 'fraction'),
  ...hook('output', 'vppi', 'bytes', 'size', 'rewrites'),
  ...hook('fetch', 'ppp', 'path', 'output'),
  ...hook('release', 'vpp', 'user', 'object'),
  ...hook('sort_messages', 'vppp', 'messages', 'size', 'order'),
  ...hook('sort_cancelled', 'vp', 'order'),

  mote_js_on_redraw__sig: 'vp',
  mote_js_on_redraw__proxy: 'async',
  mote_js_on_redraw: (renderer) => Module['hooks']['redraw'](renderer),

  // Emscripten has no number for a GL object that the page made, and would give 0, so Mote could not
  // bind it again. Each binding point lends its object a number.
  $lentNames: {},
  glGetIntegerv__deps: ['$emscriptenWebGLGet', '$GL', '$lentNames'],
  glGetIntegerv: (name, result) => {
    const table = {
      0x8b8d: GL.programs,
      0x85b5: GL.vaos,
      0x8ca6: GL.framebuffers,
      0x8caa: GL.framebuffers,
      0x8ca7: GL.renderbuffers,
      0x88ed: GL.buffers,
      0x88ef: GL.buffers,
      0x8c1d: GL.textures,
      0x8919: GL.samplers,
    }[name];
    const bound = table && GLctx.getParameter(name);
    if (!table) return emscriptenWebGLGet(name, result, 0);
    let number = bound ? bound.name : 0;
    if (bound && table[number] !== bound) {
      const point = `${name} ${GLctx.getParameter(GLctx.ACTIVE_TEXTURE)}`;
      number = lentNames[point] ??= GL.getNewId(table);
      table[number] = bound;
    }
    HEAP32[result >>> 2] = number;
  },
});
