// A real sshd and a real one-node Slurm, both on the loopback address and owned by the tests.
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { expect } from 'vitest';
import { dataPath } from '../../main/jobs/folders';
import { folderWith } from './jobs';
import { eventually } from './machine';

const LOOPBACK = '127.0.0.1';
const user = os.userInfo().username;

async function listening(server: net.Server) {
  await once(server.listen(0, LOOPBACK), 'listening');
  return (server.address() as net.AddressInfo).port;
}

export async function freePort() {
  const server = net.createServer();
  const port = await listening(server);
  await once(server.close(), 'close');
  return port;
}

/** Passes connections on to a port, until `drop` cuts them as a network would. */
async function relay(port: number) {
  const open = new Set<net.Socket>();
  const server = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port, host: LOOPBACK, noDelay: true });
    for (const socket of [near, far]) open.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  return { server, port: await listening(server), drop: () => open.forEach((socket) => socket.destroy()) };
}

async function slurmConfig(folder: string) {
  const name = os.hostname().split('.')[0];
  return `ClusterName=test
SlurmctldHost=${name}(${LOOPBACK})
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmctldPort=${await freePort()}
SlurmdPort=${await freePort()}
SlurmUser=${user}
SlurmdUser=${user}
AuthInfo=socket=${folder}/munge.socket
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
ProctrackType=proctrack/pgid
MailProg=/bin/true
KillWait=1
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node NodeHostname=${name} NodeAddr=${LOOPBACK} CPUs=4
PartitionName=main Nodes=node Default=YES State=UP
`;
}

export async function startCluster() {
  const folder = fs.realpathSync(fs.mkdtempSync(`${os.tmpdir()}/portwright-cluster-`));
  const [sshPort, home] = [await freePort(), `${folder}/home`];
  const link = await relay(sshPort);
  const env = { PATH: '/usr/sbin:/usr/bin:/bin', SLURM_CONF: `${folder}/slurm.conf` };
  const command = (file: string, ...args: string[]) => execFileSync(file, args, { env, encoding: 'utf8' }).trim();
  for (const key of ['host', 'user']) command('ssh-keygen', '-qt', 'ed25519', '-N', '', '-f', `${folder}/${key}`);
  fs.writeFileSync(`${folder}/munge.key`, randomBytes(128), { mode: 0o600 });
  const files = {
    'home/.profile': 'echo "Welcome to the cluster"; export PATH=/usr/bin:/bin SITE_TOKEN=token-of-the-site\n',
    'slurm.conf': await slurmConfig(folder),
    sshd_config: `ListenAddress ${LOOPBACK}:${sshPort}
      HostKey ${folder}/host
      AuthorizedKeysFile ${folder}/user.pub
      PasswordAuthentication no
      StrictModes no
      PidFile none
      SetEnv HOME=${home} SLURM_CONF=${env.SLURM_CONF} MODULEPATH=${home}/modules XDG_DATA_HOME=${dataPath('..')}\n`,
    known_hosts: `cluster ${fs.readFileSync(`${folder}/host.pub`)}`,
    ssh_config: `Host cluster
      HostName ${LOOPBACK}
      Port ${link.port}
      HostKeyAlias cluster
      IdentityFile ${folder}/user
      UserKnownHostsFile ${folder}/known_hosts
      BatchMode yes\n`,
  };
  folderWith(files, folder);
  if (user === 'root') fs.mkdirSync('/run/sshd', { recursive: true });

  const start = (file: string, ...args: string[]) => spawn(file, args, { env, cwd: folder, stdio: 'ignore' });
  const munge = ['socket=munge.socket', 'key-file=munge.key', 'pid-file=munge.pid', 'seed-file=munge.seed'];
  const daemons = [
    start('/usr/sbin/sshd', '-D', '-f', `${folder}/sshd_config`),
    start('munged', '--foreground', '--force', ...munge.map((option) => `--${option.replace('=', `=${folder}/`)}`)),
  ];
  await eventually(() => expect(fs.existsSync(`${folder}/munge.socket`)).toBe(true));
  daemons.push(start('slurmctld', '-D'), start('slurmd', '-D', '-N', 'node'));
  await eventually(() => expect(command('sinfo', '--noheader', '--format=%T')).toBe('idle'));

  return {
    home,
    ssh: { ssh: 'cluster', sshOptions: ['-F', `${folder}/ssh_config`] },
    drop: link.drop,
    command,
    queue: () => command('squeue', '--noheader', '--format=%i'),
    async stop() {
      link.drop();
      link.server.close();
      for (const daemon of daemons.reverse()) if (daemon.kill()) await once(daemon, 'exit');
      fs.rmSync(folder, { recursive: true, force: true });
    },
  };
}
