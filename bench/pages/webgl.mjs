// The same drawing buffer for everyone: RGBA8, with no multisampling, depth or stencil.
export function createContext(width, height) {
  const canvas = Object.assign(document.querySelector('canvas'), { width, height });
  const gl = canvas.getContext('webgl2', {
    antialias: false,
    depth: false,
    powerPreference: 'high-performance',
  });
  if (!gl) throw new Error('this browser has no WebGL2');
  return gl;
}

export function deviceName(gl) {
  const info = gl.getExtension('WEBGL_debug_renderer_info');
  return gl.getParameter(info ? info.UNMASKED_RENDERER_WEBGL : gl.RENDERER);
}
