import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { installDebian } from '../apt.js';
import { cacheDirectory } from '../conda.js';
import { run } from '../process.js';

/** rxe computes its checksums with `crc32_generic`, but does not list it as a dependency. */
const MODULES = [
  ...['virtio_pci', 'virtio_net', 'virtio_console', '9pnet_virtio', '9p'],
  ...['sch_netem', 'sch_ingress', 'cls_u32', 'act_gact'],
  ...['crc32_generic', 'rdma_rxe', 'ib_uverbs'],
];

/** It runs the kernel's arguments after `--` in the host's files, which it cannot change. */
const INIT = `#!/busybox sh
/busybox mkdir /host
for module in /modules/*; do /busybox insmod $module; done
/busybox mount -t 9p -o ro,trans=virtio,cache=loose,msize=512000 host /host
/busybox mount -t proc proc /host/proc
/busybox mount -t sysfs sysfs /host/sys
/busybox mount -t devtmpfs dev /host/dev
/busybox mount -t tmpfs run /host/run
exec /busybox chroot /host "$@"
`;

export interface Image {
  readonly kernel: string;
  readonly initramfs: string;
}

/** Debian's kernel, unpacked into the cache and not installed. */
async function fetchKernel(): Promise<string> {
  const root = join(cacheDirectory(), 'kernel');
  if (fs.existsSync(root)) return root;
  fs.mkdirSync(dirname(root), { recursive: true });
  const cwd = fs.mkdtempSync(`${root}-`);
  const options = { cwd, timeoutMs: 600_000 };
  await run(['apt-get', 'update'], options);
  const [name] = /linux-image-\d\S+/.exec(
    await run(['apt-cache', 'depends', 'linux-image-amd64']),
  )!;
  await run(['apt-get', 'download', name], options);
  await run(
    ['sh', '-c', 'dpkg -x *.deb . && rm *.deb && depmod -b . "$(ls lib/modules)"'],
    options,
  );
  fs.renameSync(cwd, root);
  return root;
}

/** Installs qemu and the verbs stack if they are missing, and writes an initramfs into `folder`. */
export async function makeImage(folder: string): Promise<Image> {
  await installDebian(
    ['qemu-system-x86', 'busybox-static', 'kmod', 'iproute2', 'ibverbs-providers'],
    [
      ...['/usr/bin/qemu-system-x86_64', '/bin/busybox', '/sbin/depmod', '/usr/bin/rdma'],
      '/etc/libibverbs.d/rxe.driver',
    ],
  );
  const root = await fetchKernel();
  const [version] = fs.readdirSync(join(root, 'lib/modules'));
  const listed = await run(['modprobe', '-d', root, '-S', version, '-a', '-D', ...MODULES]);
  const cwd = join(folder, 'initramfs');
  fs.mkdirSync(join(cwd, 'modules'), { recursive: true });
  [...new Set(listed.match(/(?<=^insmod )\S+/gm))].forEach((file, order) =>
    fs.copyFileSync(file, join(cwd, 'modules', `${100 + order}.ko`)),
  );
  fs.copyFileSync('/bin/busybox', join(cwd, 'busybox'));
  fs.writeFileSync(join(cwd, 'init'), INIT, { mode: 0o755 });
  await run(['sh', '-c', 'find . | busybox cpio -o -H newc > ../initramfs.cpio'], { cwd });
  return { kernel: join(root, 'boot', `vmlinuz-${version}`), initramfs: `${cwd}.cpio` };
}
