"use strict";

// The page's half of the plugin. page.go calls what openStage returns, and
// encode.go lays out the numbers that draw reads.
async function openStage(canvas) {
  const [THREE, { GLTFLoader }, { clone }] = await explain(
    `three.js did not load; give the page an import map for "three" and "three/addons/"`,
    () => Promise.all([import("three"), import("three/addons/loaders/GLTFLoader.js"), import("three/addons/utils/SkeletonUtils.js")]));
  const renderer = await explain(
    "WebGL 2 is not available; turn it on in the browser, and use a canvas that nothing else draws on",
    () => new THREE.WebGLRenderer({ canvas, antialias: true }));
  renderer.shadowMap.enabled = true;
  canvas.style.objectFit = "contain"; // which places the picture as the viewport does the HUD

  const scene = new THREE.Scene();
  const listening = new AbortController();
  const render = () => renderer.render(scene, camera);
  let timer = gpuTimer(renderer.getContext());
  let uncover = null; // set while the context is lost

  let numbers, cursor;
  const next = () => numbers[cursor++];
  const nextVector = (into) => into.set(next(), next(), next());

  // The camera and the lights. At an intensity of π, white shows a surface's own colour.
  const camera = new THREE.PerspectiveCamera(), lookAt = new THREE.Vector3();
  const ambient = new THREE.AmbientLight(0, Math.PI), sun = new THREE.DirectionalLight(0, Math.PI), lamps = new THREE.Group();
  const fog = new THREE.Fog(0), shadowSize = 2048;
  sun.shadow.mapSize.setScalar(shadowSize);
  sun.shadow.radius = 2;
  scene.background = fog.color;
  scene.add(ambient, sun, sun.target);

  function readCamera() {
    const width = next(), height = next();
    if (canvas.width !== width || canvas.height !== height) renderer.setSize(width, height, false);
    nextVector(camera.position);
    camera.lookAt(nextVector(lookAt));
    camera.aspect = width / height;
    camera.fov = next();
    camera.near = next();
    camera.far = next();
    camera.updateProjectionMatrix();
  }

  function readLighting() {
    fog.color.setHex(next());
    fog.far = next();
    fog.near = fog.far / 8;
    scene.fog = fog.far > 0 ? fog : null;
    ambient.color.setHex(next());
    if (nextVector(sun.position).lengthSq() === 0) sun.position.y = 1;
    sun.color.setHex(next());
    aimSun(next());
    for (let i = 0, count = next(); i < count; i++) {
      if (i === lamps.children.length) lamps.add(new THREE.PointLight(0, 0, 0, 0));
      const lamp = lamps.children[i];
      nextVector(lamp.position);
      lamp.color.setHex(next());
      lamp.intensity = Math.PI * next();
      lamp.distance = next();
      // Add all lamps at once and never remove them: a change in their number recompiles every shader.
      if (lamp.intensity > 0 && !lamps.parent) scene.add(lamps);
    }
  }

  function aimSun(reach) {
    const target = sun.target.position.set(0, 0, 0), view = sun.shadow.camera, texel = 2 * reach / shadowSize;
    sun.castShadow = reach > 0;
    if (!sun.castShadow) return;
    // The shadow map moves by whole texels, or shadows' edges would crawl as the camera moves.
    view.position.copy(sun.position);
    view.lookAt(target);
    target.copy(lookAt).applyQuaternion(view.quaternion.invert()).divideScalar(texel).round().multiplyScalar(texel);
    target.applyQuaternion(view.quaternion.invert());
    sun.position.setLength(2 * reach).add(target);
    view.left = view.bottom = -reach;
    view.right = view.top = reach;
    view.near = 0;
    view.far = 4 * reach;
    view.updateProjectionMatrix();
    sun.shadow.normalBias = 2 * texel;
  }

  // An object is a clone of a prototype, which shares its geometry and has materials of its own.
  const shape = (geometry, side) => new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ side }));
  const prototypes = [
    shape(new THREE.BoxGeometry(), THREE.FrontSide),
    shape(new THREE.SphereGeometry(0.5, 24, 16), THREE.FrontSide),
    shape(new THREE.PlaneGeometry().rotateX(-Math.PI / 2), THREE.DoubleSide),
  ];
  const objects = []; // by slot
  const tint = new THREE.Color();
  let picture = 0;

  function create(prototype) {
    const root = clone(prototypes[prototype]), parts = [];
    root.rotation.order = "YXZ";
    root.traverse((mesh) => {
      if (!mesh.material) return;
      const original = mesh.material, lit = !original.isMeshBasicMaterial;
      mesh.material = original.clone();
      mesh.material.fog = mesh.receiveShadow = lit;
      parts.push({ mesh, original, lit });
    });
    scene.add(root);
    return { prototype, root, parts, picture, hex: -1, alpha: -1, glow: 0 };
  }

  function paint(object, hex, alpha, glow) {
    if (hex === object.hex && alpha === object.alpha && glow === object.glow) return;
    Object.assign(object, { hex, alpha, glow });
    object.root.visible = alpha > 0;
    tint.setHex(hex);
    for (const { mesh, original, lit } of object.parts) {
      const material = mesh.material, transparent = original.transparent || alpha < 255;
      material.color.copy(original.color).multiply(tint);
      material.emissive?.copy(tint).multiplyScalar(glow).add(original.emissive);
      material.opacity = original.opacity * alpha / 255;
      material.needsUpdate = material.transparent !== transparent;
      material.transparent = transparent;
      material.depthWrite = original.depthWrite && alpha === 255;
      mesh.castShadow = lit && !transparent;
    }
  }

  function remove(slot) {
    const { root, parts } = objects[slot];
    objects[slot] = undefined;
    scene.remove(root);
    for (const { mesh } of parts) {
      mesh.material.dispose();
      mesh.skeleton?.dispose();
      if (mesh.isInstancedMesh) mesh.dispose();
    }
  }

  function readObjects() {
    picture++;
    for (let left = next(); left > 0; left--) {
      const slot = next(), prototype = next();
      if (objects[slot] && objects[slot].prototype !== prototype) remove(slot);
      const object = objects[slot] ??= create(prototype);
      object.picture = picture;
      nextVector(object.root.position);
      nextVector(object.root.rotation);
      nextVector(object.root.scale);
      paint(object, next(), next(), next());
    }
    for (let slot = 0; slot < objects.length; slot++) {
      if (objects[slot] && objects[slot].picture !== picture) remove(slot);
    }
  }

  function freePrototype(prototype) {
    prototype.traverse(({ geometry, material }) => {
      geometry?.dispose();
      for (const value of Object.values(material ?? {})) {
        if (value?.isTexture) value.dispose();
      }
    });
  }

  return {
    async addModel(prototype, file) {
      prototypes[prototype] = await parseModel(THREE, GLTFLoader, file);
    },
    watchContext(message, setLost) {
      canvas.addEventListener("webglcontextlost", () => {
        uncover ??= cover(canvas, message);
        setLost(true);
      }, { signal: listening.signal });
      canvas.addEventListener("webglcontextrestored", () => {
        uncover?.();
        uncover = null;
        timer = gpuTimer(renderer.getContext()); // extensions and queries went with the old context
        setLost(false);
      }, { signal: listening.signal });
    },
    reserve(bytes) {
      numbers = new Float64Array(bytes / 8);
      return new Uint8Array(numbers.buffer);
    },
    // Returns -1 if it had to compile shaders, and else the GPU timer's result.
    draw() {
      cursor = 0;
      readCamera();
      readLighting();
      readObjects();
      const shaders = renderer.info.programs.length, nanoseconds = timer(render);
      return renderer.info.programs.length > shaders ? -1 : nanoseconds;
    },
    close() {
      listening.abort();
      uncover?.();
      objects.forEach((object, slot) => object && remove(slot));
      prototypes.forEach(freePrototype);
      sun.dispose();
      renderer.dispose();
    },
  };
}

// cover shows a message in the place of a canvas, and returns a function that
// undoes this. The canvas is hidden, since Chromium paints a lost one white.
function cover(canvas, message) {
  const note = document.createElement("div"), visibility = canvas.style.visibility;
  note.id = "tactus-lost";
  note.role = "alert";
  note.textContent = message;
  note.style.cssText = "all:initial;position:absolute;z-index:1;box-sizing:border-box;display:grid;place-content:center;padding:1em;" +
    "overflow:hidden;background:#111;color:#eee;font:16px/1.5 system-ui,sans-serif;text-align:center";
  const follow = () => Object.assign(note.style, {
    left: `${canvas.offsetLeft}px`, top: `${canvas.offsetTop}px`, width: `${canvas.offsetWidth}px`, height: `${canvas.offsetHeight}px`,
  });
  const observer = new ResizeObserver(follow);
  observer.observe(canvas);
  observer.observe(document.documentElement);
  canvas.style.visibility = "hidden";
  canvas.after(note);
  return () => {
    observer.disconnect();
    note.remove();
    canvas.style.visibility = visibility;
  };
}

// parseModel returns a glb file's meshes, or throws why they cannot be shown.
async function parseModel(THREE, GLTFLoader, file) {
  // The loader only logs a bad texture or an unknown extension, and goes on without it.
  let badTexture = false;
  const manager = new THREE.LoadingManager(undefined, undefined, () => { badTexture = true; });
  const { scene, parser } = await explain(
    "three.js cannot read it; export it again, without Draco, Meshopt or KTX2 compression",
    () => new GLTFLoader(manager).parseAsync(file, ""));
  const unknown = parser.json.extensionsRequired?.find((name) => !parser.extensions[name]);
  if (unknown) throw new Error(`it needs the extension ${JSON.stringify(unknown)}; export it without that`);
  if (badTexture) throw new Error("a texture in it cannot be decoded; export it with PNG or JPEG textures");
  if (!scene || new THREE.Box3().setFromObject(scene).isEmpty()) throw new Error("its scene has no mesh; export it again with one");
  // A light is switched off where it stands, since meshes may hang from it.
  for (const light of scene.getObjectsByProperty("isLight", true)) light.layers.disableAll();
  return scene;
}

// gpuTimer returns a function that runs a draw, and returns the nanoseconds that
// the GPU spent on an earlier one, or 0. A result takes some frames to arrive.
function gpuTimer(gl) {
  const extension = gl.getExtension("EXT_disjoint_timer_query_webgl2"), pending = [], maxPending = 4;
  return (draw) => {
    let nanoseconds = 0;
    while (pending.length > 0 && gl.getQueryParameter(pending[0], gl.QUERY_RESULT_AVAILABLE)) {
      nanoseconds = gl.getQueryParameter(pending[0], gl.QUERY_RESULT);
      gl.deleteQuery(pending.shift());
    }
    // The GPU's clock was disturbed, so no result under way can be trusted.
    if (nanoseconds > 0 && gl.getParameter(extension.GPU_DISJOINT_EXT)) {
      for (const query of pending.splice(0)) gl.deleteQuery(query);
      nanoseconds = 0;
    }
    const query = extension && pending.length < maxPending && gl.createQuery();
    if (query) {
      pending.push(query);
      gl.beginQuery(extension.TIME_ELAPSED_EXT, query);
    }
    try {
      draw();
    } finally {
      if (query) gl.endQuery(extension.TIME_ELAPSED_EXT);
    }
    return nanoseconds;
  };
}

// explain puts advice before the reason for which action fails.
async function explain(advice, action) {
  try {
    return await action();
  } catch (error) {
    throw new Error(`${advice}: ${error?.message ?? error}`);
  }
}
