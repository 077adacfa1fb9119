// Package controller reconciles Backups. It parses and checks nothing by hand: durations, defaults,
// validation and conversion all come from the generated packages.
package controller

import (
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"apigen.dev/apigen/out/go/backup/conversion"
	backupv1 "apigen.dev/apigen/out/go/backup/v1"
)

// NewManager returns a manager with the controller and the conversion webhook. It sets the scheme of options.
func NewManager(config *rest.Config, copyVolume CopyFunc, options ctrl.Options) (ctrl.Manager, error) {
	options.Scheme = runtime.NewScheme()
	if err := backupv1.AddToScheme(options.Scheme); err != nil {
		return nil, err
	}
	manager, err := ctrl.NewManager(config, options)
	if err != nil {
		return nil, err
	}
	manager.GetWebhookServer().Register("/convert", conversion.Handler())

	r := &reconciler{manager.GetClient(), manager.GetEventRecorder("backup-operator"), copyVolume}
	return manager, ctrl.NewControllerManagedBy(manager).
		For(&backupv1.Backup{}).
		WithEventFilter(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{})).
		Complete(reconcile.AsReconciler(r.client, r))
}
