/** The ground. None of it concerns Celwork. */
import * as THREE from "three";

/** The hills repeat after this many units, so that one patch of mesh can follow the hero for ever. */
const PERIOD = 12;
const [SIDE, CELLS] = [3 * PERIOD, 144];

export function heightAt(x: number, z: number): number {
  const [across, along] = [(x * 2 * Math.PI) / PERIOD, (z * 2 * Math.PI) / PERIOD];
  return (
    0.5 * Math.sin(across) * Math.cos(along) +
    0.14 * Math.sin(2 * across + along) +
    0.09 * Math.sin(3 * along + 4 * across)
  );
}

function makeGrass(): THREE.Mesh {
  const geometry = new THREE.PlaneGeometry(SIDE, SIDE, CELLS, CELLS).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let index = 0; index < position.count; index++) {
    position.setY(index, heightAt(position.getX(index), position.getZ(index)));
  }
  geometry.computeVertexNormals();
  // Mown squares show the shape of the land.
  const [light, dark] = [
    [152, 203, 108, 255],
    [134, 188, 94, 255],
  ];
  const map = new THREE.DataTexture(new Uint8Array([light, dark, dark, light].flat()), 2, 2);
  map.colorSpace = THREE.SRGBColorSpace;
  map.wrapS = THREE.RepeatWrapping;
  map.wrapT = THREE.RepeatWrapping;
  map.repeat.setScalar(SIDE / 2);
  map.needsUpdate = true;
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ map })), {
    receiveShadow: true,
  });
}

export const hills = makeGrass();

export function centreHillsOn({ x, z }: THREE.Vector3): void {
  hills.position.set(Math.round(x / PERIOD) * PERIOD, 0, Math.round(z / PERIOD) * PERIOD);
}
