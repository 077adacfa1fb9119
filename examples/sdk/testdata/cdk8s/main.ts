// This program prints a Backup made with the construct that "cdk8s import" generates.
import { Testing } from "cdk8s";
import { Backup, BackupSpecHooksPort, BackupSpecPolicy, type BackupSpec } from "../../_generated/cdk8s/backup.example.com.js";

// @ts-expect-error A duration is a string.
const _seconds: BackupSpec["interval"] = 60;

const backup = new Backup(Testing.chart(), "backup", {
  spec: {
    volume: "data",
    interval: "1d12h",
    agent: "1.4.0",
    policy: BackupSpecPolicy.REPLACE,
    store: { disk: { path: "/var/backups" } },
    hooks: [{ name: "thaw", port: BackupSpecHooksPort.fromNumber(8080) }],
  },
});
console.log(JSON.stringify(backup.toJson()));
