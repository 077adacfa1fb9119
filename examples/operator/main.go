// The operator runs each Backup on its interval, and converts Backups between their versions.
//
// Its API is written in ../backup. "go generate" runs apigen, which finds the project's apigen.cue
// further up and writes the packages below out/go that are imported here.
package main

//go:generate go tool apigen generate

import (
	"context"
	"flag"
	"log/slog"
	"os"

	"github.com/go-logr/logr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	"apigen.dev/apigen/examples/operator/controller"
	backupv1 "apigen.dev/apigen/out/go/backup/v1"
)

func main() {
	var hook webhook.Options
	flag.StringVar(&hook.Host, "webhook-host", "127.0.0.1", `address of the conversion webhook; "" is every interface, as a Pod needs`)
	flag.IntVar(&hook.Port, "webhook-port", webhook.DefaultPort, "port of the conversion webhook")
	flag.StringVar(&hook.CertDir, "webhook-certs", "", "folder with the webhook's tls.crt and tls.key")
	flag.Parse()
	ctrl.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))

	if err := run(ctrl.SetupSignalHandler(), hook); err != nil {
		ctrl.Log.Error(err, "The operator has stopped")
		os.Exit(1)
	}
}

func run(ctx context.Context, hook webhook.Options) error {
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	manager, err := controller.NewManager(config, pretendToCopy, ctrl.Options{
		WebhookServer: webhook.NewServer(hook),
		Metrics:       server.Options{BindAddress: "0"}, // off
	})
	if err != nil {
		return err
	}
	return manager.Start(ctx)
}

// pretendToCopy is where a real operator would start its agent.
func pretendToCopy(ctx context.Context, backup *backupv1.Backup) error {
	ctrl.LoggerFrom(ctx).Info("A copy is due", "volume", backup.Spec.Volume, "agent", backup.Spec.Agent)
	return nil
}
